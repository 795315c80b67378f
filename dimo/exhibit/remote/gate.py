"""Who gets in, and how fast. However many try, the supervisor's work and memory stay bounded."""

import asyncio
import socket
import time
from contextlib import suppress

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application

MOST_CONNECTIONS = 200
CONNECTIONS_A_SECOND = 100  # a wrong secret ends its connection, so this bounds the guesses too
MOST_HEADER_BYTES, MOST_BODY_BYTES = 16_384, 1024
IDLE_SECONDS = 10.0
LONGEST_WAIT = 2.0  # seconds


class Pace:
    def __init__(self, turns_a_second: float, at_once: int = 1) -> None:
        self._gap, self._saved = 1 / turns_a_second, at_once / turns_a_second
        self._next = 0.0

    @property
    def is_jammed(self) -> bool:
        return self._next - time.monotonic() > LONGEST_WAIT

    async def turn(self) -> None:
        now = time.monotonic()
        self._next = max(self._next, now - self._saved) + self._gap
        await asyncio.sleep(self._next - now)


class Gate:
    def __init__(self) -> None:
        self._streams: dict[IOStream, bool] = {}  # the idlest first. True once it has shown the secret

    async def admit(self, listener: socket.socket, app: Application) -> None:
        """For ever. Those that wait for their turn do so in the system's queue, which costs nothing."""
        server = HTTPServer(
            app,
            max_header_size=MOST_HEADER_BYTES,
            max_body_size=MOST_BODY_BYTES,
            idle_connection_timeout=IDLE_SECONDS,
            body_timeout=IDLE_SECONDS,
        )
        pace = Pace(CONNECTIONS_A_SECOND, at_once=20)
        try:
            while True:
                await pace.turn()
                with suppress(OSError):
                    connection, address = await asyncio.get_running_loop().sock_accept(listener)
                    self._make_room()
                    stream = IOStream(connection, max_buffer_size=4 * MOST_HEADER_BYTES)
                    self._streams[stream] = False
                    server.handle_stream(stream, address)
        finally:
            await server.close_all_connections()

    def trust(self, stream: IOStream) -> None:
        self._streams.pop(stream, None)
        self._streams[stream] = True

    def _make_room(self) -> None:
        """A stranger goes first, so that stalled connections cannot shut the staff out."""
        self._streams = {stream: known for stream, known in self._streams.items() if not stream.closed()}
        if len(self._streams) >= MOST_CONNECTIONS:
            min(self._streams, key=self._streams.__getitem__).close()
