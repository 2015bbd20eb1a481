"""Open streams, on the event loop. An idle one holds no thread and no database connection."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from typing import Any
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError, close_old_connections
from django.http import StreamingHttpResponse
from prometheus_client import Gauge

from config.lib import metrics
from config.lib.http.client_socket import ClientSocket
from config.lib.refusals import Refusal
from games.limits import MAX_STREAMS
from games.live.hub import Hub
from games.live.subscribers import Delivery, Subscriber

MEDIA_TYPE = "text/event-stream"
HEARTBEAT_SECONDS = 15
HEARTBEAT = b": still here\n\n"
MAX_UNSENT_BYTES = 128 * 1024

Send = Callable[[dict[str, Any]], Awaitable[None]]
Receive = Callable[[], Awaitable[dict[str, Any]]]
InThread = Callable[[Callable[[], bytes | None]], Awaitable[bytes | None]]


class EventStream(StreamingHttpResponse):
    """A response that config.asgi keeps open. Any other server ends it after `opening`.

    An opening that comes in parts is slow to make, and each part may be made in another thread.
    """

    def __init__(
        self, opening: bytes | Iterator[bytes], subscriber: Subscriber, *, more: bool
    ) -> None:
        self.first = opening if isinstance(opening, bytes) else b""
        self.parts = None if isinstance(opening, bytes) else opening
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        super().__init__(chain([self.first], self.parts or ()), MEDIA_TYPE, headers=headers)
        self.subscriber = subscriber
        self.more = more


class Connection:
    """Writes one stream's events, as fast as its client takes them."""

    def __init__(self, stream: EventStream, send: Send, socket: ClientSocket | None) -> None:
        self.subscriber, self.follows = stream.subscriber, stream.more
        self._first, self._parts = stream.first, stream.parts
        self._send, self._socket = send, socket
        self._unsent = bytearray()
        self._wake = asyncio.Event()
        self._ending = not stream.more
        # Other tasks see this as true only while a slow client blocks a write.
        self._writing = False
        self._stalled = False

    async def run(self, receive: Receive, in_thread: InThread) -> None:
        if self._socket:
            self._socket.keep_little_unsent()
        hang_up = asyncio.create_task(self._stop_on_hang_up(receive))
        self._schedule_heartbeat()
        try:
            await self._write(self._first or HEARTBEAT)  # Proxies wait for a first byte.
            self._first = b""
            while self._parts:
                await self._write_next_part(in_thread)
            while self._unsent or not self._ending:
                if self._unsent:
                    events, self._unsent = bytes(self._unsent), bytearray()
                    await self._write(events)
                else:
                    self._wake.clear()
                    await self._wake.wait()
            await self._write(b"", more=False)
        finally:
            self._heartbeat.cancel()
            hang_up.cancel()

    def put(self, events: bytes, *, last: bool = False) -> None:
        if last and not events:
            self.stop()
        elif (self._writing or self._parts) and len(self._unsent) > MAX_UNSENT_BYTES:
            # The client is too slow. It loses nothing, as it resumes from the last event that it
            # read.
            self.stop()
        elif not self._ending:
            self._unsent += events
            self._ending = last
            self._wake.set()

    def stop(self) -> None:
        """End the stream without sending anything more."""
        if self._socket:
            # Otherwise the end of the response would wait behind unread data.
            self._socket.drop_if_behind()
        self._parts, self._ending = None, True
        self._unsent.clear()
        self._wake.set()

    async def _write_next_part(self, in_thread: InThread) -> None:
        try:
            part = await in_thread(self._make_part)
        except (OperationalError, InterfaceError, ObjectDoesNotExist):
            # The client will resume, and then hear that the database is away or the game is gone.
            self.stop()
            return
        if part is None:
            self._parts = None
        elif self._parts:  # The stream may have been stopped in the meantime.
            await self._write(part)

    def _make_part(self) -> bytes | None:
        try:
            return next(self._parts or iter(()), None)
        finally:
            close_old_connections()

    async def _stop_on_hang_up(self, receive: Receive) -> None:
        await receive()  # The request has been read, so the next message is the disconnect.
        self.stop()

    async def _write(self, body: bytes, *, more: bool = True) -> None:
        self._writing = True
        await self._send({"type": "http.response.body", "body": body, "more_body": more})
        self._writing = self._stalled = False

    def _schedule_heartbeat(self) -> None:
        loop = asyncio.get_running_loop()
        self._heartbeat = loop.call_later(HEARTBEAT_SECONDS, self._on_heartbeat)

    def _on_heartbeat(self) -> None:
        """Send a heartbeat, or stop if one write has been blocked since the previous heartbeat."""
        if self._stalled:
            return self.stop()
        self._stalled = self._writing
        self.put(HEARTBEAT)
        return self._schedule_heartbeat()


class OpenStreams:
    """All of this process's open streams."""

    def __init__(self) -> None:
        self._connections: dict[Subscriber, Connection] = {}
        self._counts: Counter[UUID | str] = Counter()
        self._hub: Hub | None = None
        self._closed = False

    def check_room(self, owner: UUID | str) -> None:
        """Raise a `Refusal` if the owner cannot open another stream. Any thread may call it."""
        if self._closed:
            raise Refusal("unavailable", "This server is stopping. Connect again.", retry_after=1)
        if self._counts[owner] >= MAX_STREAMS:
            detail = f"You have {MAX_STREAMS} streams open. Close one; /me/stream covers all games."
            raise Refusal("rate_limited", detail, retry_after=HEARTBEAT_SECONDS)

    @contextmanager
    def admit(self, connection: Connection) -> Iterator[None]:
        """Register a connection and subscribe it to the hub, or raise a `Refusal`."""
        subscriber = connection.subscriber
        owner = subscriber.owner
        self.check_room(owner)  # Check again, as concurrent requests may all have passed.
        hub = self._hub = self._hub or self._start_hub()
        self._counts[owner] += 1
        self._connections[subscriber] = connection
        if connection.follows:
            hub.subscribe(subscriber)
        try:
            yield
        finally:
            if not self._closed:  # At shutdown, thousands of these would delay the exit.
                hub.unsubscribe(subscriber)
            del self._connections[subscriber]
            self._counts[owner] -= 1
            if not self._counts[owner]:
                del self._counts[owner]

    def close(self) -> None:
        self._closed = True
        for connection in self._connections.values():
            connection.stop()

    def __len__(self) -> int:
        return len(self._connections)

    def _start_hub(self) -> Hub:
        hub = Hub(partial(self._deliver_soon, asyncio.get_running_loop()))
        hub.start()
        return hub

    def _deliver_soon(self, loop: asyncio.AbstractEventLoop, deliveries: list[Delivery]) -> None:
        with suppress(RuntimeError):  # The loop is closed: the process is ending.
            loop.call_soon_threadsafe(self._deliver, deliveries)

    def _deliver(self, deliveries: list[Delivery]) -> None:
        for subscriber, events, last in deliveries:
            if connection := self._connections.get(subscriber):
                connection.put(events, last=last)


open_streams = OpenStreams()
Gauge("palace_streams", "Streams open.", registry=metrics.registry).set_function(
    open_streams.__len__
)
