"""Threads that work through a queue of requests for the event loop."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

from django.db import Error, connection

from config.lib.http.pools import MAX_WAITING
from config.lib.refusals import Refusal

T = TypeVar("T")
Job: TypeAlias = tuple[Callable[[], Any], asyncio.Future[Any]]


class Lane:
    """Unlike an executor's, these threads know when they run out of work.

    So each can keep its connection to PostgreSQL from one request to the next, and give it back to
    the pool only before it waits.
    """

    def __init__(
        self,
        name: str,
        threads: int,
        *,
        keep_connections: bool = False,
        on_start: Callable[[], None] = lambda: None,
    ) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._keep_connections, self._on_start = keep_connections, on_start
        for number in range(threads):
            threading.Thread(target=self._run, name=f"{name}-{number}", daemon=True).start()

    def submit(self, work: Callable[[], T]) -> asyncio.Future[T]:
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((work, future))
        return future

    def _run(self) -> None:
        self._on_start()
        if self._keep_connections:
            connection.outlives_requests = True  # type: ignore[attr-defined]
        while True:
            _do(*self._next_job())

    def _next_job(self) -> Job:
        with suppress(Empty):
            return self._jobs.get_nowait()
        if self._keep_connections:
            with suppress(Error):
                connection.close()
        return self._jobs.get()


def _do(work: Callable[[], T], future: asyncio.Future[T]) -> None:
    if future.cancelled():
        return
    try:
        settle = partial(future.set_result, work())
    except Exception as error:
        settle = partial(future.set_exception, error)
    with suppress(RuntimeError):  # The loop is closed: the process is ending.
        future.get_loop().call_soon_threadsafe(lambda: future.cancelled() or settle())


_turns: dict[Hashable, asyncio.Lock] = {}
_waiting: Counter[Hashable] = Counter()


@asynccontextmanager
async def turn_of(caller: Hashable) -> AsyncIterator[None]:
    """Lets one of a caller's requests through at a time, so that callers take turns."""
    if _waiting[caller] >= MAX_WAITING:
        detail = f"You have {MAX_WAITING} such requests under way. Wait for their answers."
        raise Refusal("unavailable", detail)
    _waiting[caller] += 1
    try:
        async with _turns.setdefault(caller, asyncio.Lock()):
            yield
    finally:
        _waiting[caller] -= 1
        if not _waiting[caller]:
            del _waiting[caller], _turns[caller]
