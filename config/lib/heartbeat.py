"""Whether background work gets done. Beat sends each queue a heartbeat for a worker to note."""

import time
from typing import Any

from django.conf import settings
from django.db import connection

from config.lib import redis

# Not `analysis` or `push`: a long job or a slow service would look like a dead worker.
QUEUES = ("games", "thinking", "mail")
EVERY_SECONDS = 5
SILENCE_SECONDS = 12

_noted_here: dict[str, float] = {}


def note(queue: str) -> None:
    with connection.cursor() as cursor:  # A worker without the database can do no work.
        cursor.execute("SELECT 1")
    _noted_here[queue] = time.monotonic()
    redis.attempt(lambda client: client.set(_key(queue), 1, ex=SILENCE_SECONDS))


def silent_queues() -> list[str] | None:
    """The queues on which no heartbeat has arrived lately. None if Redis does not answer."""
    if not settings.REDIS_URL:
        since = time.monotonic() - SILENCE_SECONDS
        return [queue for queue in QUEUES if _noted_here.get(queue, since) <= since]
    noted: Any = redis.attempt(lambda client: client.mget(map(_key, QUEUES)))
    return noted and [queue for queue, value in zip(QUEUES, noted, strict=True) if not value]


def _key(queue: str) -> str:
    return f"heartbeat:{queue}"
