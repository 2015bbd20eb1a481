"""Each outside service gets a few of a worker's threads, so a slow one holds up no other."""

import threading
from collections.abc import Callable

from django.db import close_old_connections, connection

from config.lib.claims import for_a_while
from config.lib.queues import enqueue

THREADS = 4  # The queue `push` has this many for each of the nine lanes.
RUN_SECONDS = 2  # A task then ends, so that a worker can stop. The next sweep sends another.

_lanes: dict[str, threading.Semaphore] = {}


def wake_a_worker(task: str, *args: str) -> None:
    enqueue(task, *args, queue="push", expires=5)


def work_in(lane: str, do_batch: Callable[[], object]) -> None:
    """Call `do_batch` until it finds nothing. A full lane leaves the work to those in it."""
    room = _lanes.setdefault(lane, threading.Semaphore(THREADS))
    if room.acquire(blocking=False):
        try:
            for_a_while(RUN_SECONDS, do_batch)
        finally:
            room.release()


def release_connection() -> None:
    """Call this before waiting for a service, as moves may need the same pool."""
    if not connection.in_atomic_block:
        close_old_connections()
