"""Uvicorn's HTTP/1.1, with limits on clients that stop sending or stop reading."""

import asyncio
import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from config.lib.http.client_socket import EXTENSION

MAX_HEAD_BYTES = 2**16
UNREAD_SECONDS = 30  # How long a client may go without reading any of its answer.
MAX_UNREAD_BYTES = 2**25  # For all clients together.
CHECK_SECONDS = 1
STREAM_BUFFER_BYTES = 2**16

# The clients that have not read all that was sent, and when each last read some of it.
_behind: dict["Client", float] = {}


class Client:
    """One connection. Uvicorn alone would wait for ever for a request's head, or for a reader."""

    def __init__(self, transport: asyncio.Transport, head_seconds: float) -> None:
        self._transport, self._head_seconds = transport, head_seconds
        self._loop = asyncio.get_running_loop()
        self._lost = self._loop.create_future()
        self._requests = self._last_body_bytes = 0
        self.keeping_up = asyncio.Event()
        self.keeping_up.set()
        self._expect_a_head()
        # Without uvloop, each small answer would wait 40 ms for the client to acknowledge its head.
        self._set(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    async def answer(self, application: Any, scope: Any, receive: Any, send: Any) -> None:
        self._head_timer.cancel()
        self._requests += 1
        scope.setdefault("extensions", {})[EXTENSION] = self
        try:
            await self.keeping_up.wait()  # Or a second answer would be held behind an unread one.
            await application(scope, receive, partial(self._send, send))
        finally:
            self._requests -= 1
            if not self._requests and not self._lost.done():
                self._expect_a_head()

    def keep_little_unsent(self) -> None:
        self._set(socket.SOL_SOCKET, socket.SO_SNDBUF, STREAM_BUFFER_BYTES)

    def drop_if_behind(self) -> None:
        if self._unsent():
            self._transport.abort()

    def watch_reading(self) -> None:
        """Start to check that the client reads, and drop the slowest if too much is unread."""
        if self not in _behind and (unsent := self._unsent()):
            _behind[self] = time.monotonic()
            self._loop.call_later(CHECK_SECONDS, self._check_reading, unsent)
        while sum(client._bytes_held() for client in _behind) > MAX_UNREAD_BYTES:
            slowest = min(_behind, key=_behind.__getitem__)
            del _behind[slowest]
            slowest.drop_if_behind()

    def note_closed(self) -> None:
        self._head_timer.cancel()
        self._lost.set_result(None)
        self.keeping_up.set()

    async def _send(self, send: Any, message: Any) -> None:
        if self._transport.is_closing():
            await asyncio.shield(self._lost)  # Or uvicorn would write to a closed socket.
        self._last_body_bytes = len(message.get("body", b""))
        await send(message)

    def _expect_a_head(self) -> None:
        self._head_timer = self._loop.call_later(self._head_seconds, self._close)

    def _close(self) -> None:
        self._transport.close()
        self.watch_reading()  # Closing waits until all is sent.

    def _check_reading(self, before: int) -> None:
        unsent, now = self._unsent(), time.monotonic()
        if unsent < before and self in _behind:
            _behind[self] = now
        if unsent and now < _behind.get(self, -UNREAD_SECONDS) + UNREAD_SECONDS:
            self._loop.call_later(CHECK_SECONDS, self._check_reading, unsent)
        else:
            _behind.pop(self, None)
            self.drop_if_behind()

    def _unsent(self) -> int:
        return 0 if self._lost.done() else self._transport.get_write_buffer_size()

    def _bytes_held(self) -> int:
        """A body stays in memory whole until its last byte has gone."""
        return (unsent := self._unsent()) and max(unsent, self._last_body_bytes)

    def _set(self, level: int, option: int, value: int) -> None:
        with suppress(OSError, AttributeError):  # The client may have gone already.
            self._transport.get_extra_info("socket").setsockopt(level, option, value)


class HttpProtocol(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._client = Client(transport, head_seconds=self.config.timeout_keep_alive)
        self.app = partial(self._client.answer, self.app)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._client.keeping_up.clear()
        self._client.watch_reading()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._client.keeping_up.set()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._client.note_closed()

    def send_400_response(self, msg: str) -> None:
        try:
            super().send_400_response(msg)
        except h11.LocalProtocolError:  # The request has been answered, or was a HEAD.
            self.transport.close()

    def _should_upgrade(self) -> bool:
        """Java offers HTTP/2 with every request, and uvicorn would log two warnings for each."""
        return False
