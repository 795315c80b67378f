"""What is wrong with the files and options of an exhibit that runs all the same."""

import logging
from collections.abc import Container
from itertools import islice

LONGEST = 1000  # letters
MOST_LISTED = 20

log = logging.getLogger(__name__)


class StandingFaults:
    """Each is logged once, and `dimo status` shows it until it is put right."""

    def __init__(self) -> None:
        self._texts: dict[tuple[str, object], str] = {}

    def note(self, kind: str, subject: object, fault: object, instead: str) -> None:
        """`instead` says what the exhibit does about it."""
        text = f"{str(fault)[:LONGEST]} {instead}".rstrip()
        if self._texts.get((kind, subject)) != text:
            self._texts[kind, subject] = text
            log.warning("%s", text)

    def replace(self, kind: str, texts: list[str]) -> None:
        """All of that kind."""
        self.clear(kind, but=texts)
        for text in texts:
            self.note(kind, text, text, "")

    def clear(self, kind: str, subject: object = None, but: Container[object] = ()) -> None:
        """With no `subject`, all of that kind."""
        for key in [key for key in self._texts if key[0] == kind and subject in (None, key[1])]:
            if key[1] not in but:
                del self._texts[key]

    def texts(self) -> list[str]:
        more = len(self._texts) - MOST_LISTED
        return [*islice(self._texts.values(), MOST_LISTED), *([f"The log has {more} more."] * (more > 0))]
