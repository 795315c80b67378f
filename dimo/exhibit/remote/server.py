"""Serves the staff's page from a thread of the supervisor. A port that is taken is tried until it is free."""

import asyncio
import logging
import socket
import threading
from contextlib import suppress

from dimo.errors import DimoError
from dimo.exhibit.remote.address import kept_secret
from dimo.exhibit.remote.desk import Desk
from dimo.exhibit.remote.gate import Gate
from dimo.exhibit.remote.routes import application
from dimo.inputs.udp import parse_address

RETRY_SECONDS = 3.0

log = logging.getLogger(__name__)


class Server:
    def __init__(self, address: str, desk: Desk) -> None:
        self._address, self._desk = address, desk
        logging.getLogger("tornado").setLevel(logging.CRITICAL + 1)  # its lines quote the secret
        self._loop = asyncio.SelectorEventLoop()  # Tornado cannot use the one that Windows would choose
        self._task = self._loop.create_task(self._serve(self._listener()))
        self._thread = threading.Thread(target=self._run, name="dimo-remote", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(1)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _serve(self, listener: socket.socket | None) -> None:
        while not listener:
            await asyncio.sleep(RETRY_SECONDS)
            listener = self._listener()
        with listener:
            gate = Gate()
            await gate.admit(listener, application(self._desk, gate))

    def _listener(self) -> socket.socket | None:
        desk = self._desk
        try:
            kept_secret()
            listener = _listen(*parse_address(self._address, "--remote"))
        except DimoError as error:
            if (fault := f"{error} Until then there is no page for the staff.") != desk.fault:
                log.warning("%s", fault)
            desk.fault = fault
            return None
        desk.listening, desk.fault = listener.getsockname()[:2], None
        log.info(
            "The staff's page is on %s, port %d. `dimo status` gives its address.",
            *listener.getsockname()[:2],
        )
        return listener


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise DimoError(
            f"Cannot listen on {host}:{port}: {cause}. "
            "Give --remote a free port and, if any, an address of this machine."
        ) from None
    listener.setblocking(False)
    return listener
