"""What is wrong with the files and options of an exhibit that runs all the same."""

import logging

LONGEST = 1000  # letters

log = logging.getLogger(__name__)


class StandingFaults:
    """Each is logged once, and `dimo status` shows it until it is put right."""

    def __init__(self) -> None:
        self._texts: dict[tuple[str, object], str] = {}

    def note(self, kind: str, subject: object, fault: object, instead: str) -> None:
        """`instead` says what the exhibit does about it."""
        text = f"{str(fault)[:LONGEST]} {instead}"
        if self._texts.get((kind, subject)) != text:
            self._texts[kind, subject] = text
            log.warning("%s", text)

    def clear(self, kind: str, subject: object = None) -> None:
        """With no `subject`, all of that kind."""
        for key in [key for key in self._texts if key[0] == kind and subject in (None, key[1])]:
            del self._texts[key]

    def texts(self) -> list[str]:
        return list(self._texts.values())
