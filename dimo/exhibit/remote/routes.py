"""What the server answers. Every address starts with the secret, and is refused without it."""

import asyncio
import base64
import hashlib
import hmac
import logging
import math
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from tornado.web import Application, Finish, HTTPError, RequestHandler

from dimo.errors import DimoError
from dimo.exhibit.remote.actions import act
from dimo.exhibit.remote.address import read_secret
from dimo.exhibit.remote.desk import Desk
from dimo.exhibit.remote.gate import Gate, Pace
from dimo.exhibit.remote.telling import page_state
from dimo.exhibit.repeats import Repeats

PAGE = Path(__file__).with_name("page")
REQUESTS_A_SECOND, COMMANDS_A_SECOND = 150, 10
REFUSAL_SECONDS = 1.0
REPORT_SECONDS = 10.0  # for which one is reused
POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; img-src 'self' data:"
)
POLICY += "; connect-src 'self'; style-src 'unsafe-inline'"

log = logging.getLogger(__name__)


class Shared:
    def __init__(self, desk: Desk, gate: Gate) -> None:
        self.desk, self.gate, self.repeats = desk, gate, Repeats()
        self.requests, self.commands = (
            Pace(REQUESTS_A_SECOND, at_once=50),
            Pace(COMMANDS_A_SECOND, at_once=10),
        )
        self._report: asyncio.Future[bytes] | None = None
        self._reported_at = -math.inf

    async def report(self) -> bytes:
        """One is made at a time, on another thread."""
        if not self._report or (
            self._report.done() and time.monotonic() - self._reported_at > REPORT_SECONDS
        ):
            self._report, self._reported_at = (
                asyncio.ensure_future(asyncio.to_thread(_report)),
                time.monotonic(),
            )
        return await self._report


def _report() -> bytes:
    from dimo.exhibit.report import report_page

    return report_page().encode(errors="replace")


@cache
def _page(name: str) -> bytes:
    text = (PAGE / name).read_text("utf-8")
    for part in ("page.css", "page.js"):
        text = text.replace(f"/* {part} */", (PAGE / part).read_text("utf-8"))
    return text.encode()


class Locked(RequestHandler):
    @property
    def shared(self) -> Shared:
        return self.settings["shared"]

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    async def prepare(self) -> None:
        secret, given = None, self.request.path.removeprefix("/").partition("/")[0]
        with suppress(DimoError):
            secret = read_secret()  # each time, so that a new one counts at once
        if not secret or not hmac.compare_digest(given.encode(errors="replace"), secret.encode()):
            self.shared.repeats.hear(f"The staff's page refused {self.request.remote_ip}.".encode())
            await asyncio.sleep(REFUSAL_SECONDS)
            raise HTTPError(403)
        self.shared.gate.trust(self._stream)
        await self.take_turn(self.shared.requests)

    async def take_turn(self, pace: Pace) -> None:
        if pace.is_jammed:
            raise HTTPError(429)
        await pace.turn()

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Connection", "close")
        sent = self.finish(_page("refused.html") if status_code == 403 else f"{status_code} {self._reason}")
        sent.add_done_callback(lambda _: self._stream.close())

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError):
            log.warning("The staff's page failed.", exc_info=error)

    def compute_etag(self) -> None:
        return None

    def refuse(self, status: int, reason: str) -> Finish:
        """For someone who has the secret."""
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        return Finish(reason.encode(errors="replace"))

    @property
    def _stream(self) -> Any:
        return self.request.server_connection.stream  # type: ignore[attr-defined]


class Page(Locked):
    def get(self) -> None:
        script = base64.b64encode(hashlib.sha256((PAGE / "page.js").read_text("utf-8").encode()).digest())
        self.set_header("Content-Security-Policy", f"{POLICY}; script-src 'sha256-{script.decode()}'")
        self.write(_page("page.html"))


class State(Locked):
    def get(self) -> None:
        self.shared.desk.looked_at = time.monotonic()
        self.write(page_state(self.shared.desk))


class Presets(Locked):
    def get(self) -> None:
        catalogue = self.shared.desk.catalogue
        edition, choices = catalogue.edition, catalogue.choices
        presets = [
            {"name": name, "is_in_playlist": each.is_in_playlist, "thumbnail": each.is_painted and each.key}
            for name, each in choices.items()
        ]
        self.write({"edition": edition, "presets": presets})


class Thumbnail(Locked):
    def get(self) -> None:
        key = self.request.path.rpartition("/")[2]
        for choice in self.shared.desk.catalogue.choices.values():
            if choice.key == key:
                with suppress(OSError):
                    self.write(choice.thumbnail.read_bytes())
                    self.set_header("Content-Type", "image/jpeg")
                    self.set_header("Cache-Control", "private, max-age=86400")
                    return
        raise HTTPError(404)


class Command(Locked):
    async def post(self) -> None:
        request = self.request
        origin = request.headers.get("Origin")
        # Another site's page can send neither of these, even if it has learnt the secret.
        is_json = request.headers.get("Content-Type", "").startswith("application/json")
        if not is_json or (origin is not None and origin.partition("://")[2] != request.host):
            raise self.refuse(403, "Commands are taken only from the exhibit's own page.")
        await self.take_turn(self.shared.commands)
        if self._stream.closed():  # the phone has given up, and has said that it failed
            return
        try:
            act(self.shared.desk, request.body, request.remote_ip or "")
        except DimoError as error:
            raise self.refuse(400, str(error)) from None
        self.write(page_state(self.shared.desk))


class Report(Locked):
    async def get(self) -> None:
        try:
            self.write(await self.shared.report())
        except DimoError as error:
            raise self.refuse(500, str(error)) from None


class Nothing(Locked):
    async def prepare(self) -> None:
        await super().prepare()
        raise HTTPError(404)


ROUTES = {"": Page, "/state": State, "/presets": Presets, "/thumbnail/[0-9a-f]+": Thumbnail}
ROUTES |= {"/command": Command, "/report": Report}


def application(desk: Desk, gate: Gate) -> Application:
    routes: Any = [(f"/[^/]+{route or '/?'}", handler) for route, handler in ROUTES.items()]
    return Application(
        routes, default_handler_class=Nothing, shared=Shared(desk, gate), log_function=lambda _: None
    )
