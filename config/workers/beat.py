from typing import Any

from celery import beat

from config.lib import redis
from config.lib.queues import enqueue

# Only a worker drops an expired task, so with none running the ticks would fill Redis.
MAX_WAITING = 5000


class Scheduler(beat.Scheduler):
    """Keeps no file, so any number may run, and skips its ticks quietly while Redis is away."""

    producer: Any = None  # Celery's own would block until the broker answers.

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        waiting: Any = redis.attempt(lambda client: client.llen(entry.options["queue"]))
        if (waiting or 0) < MAX_WAITING:
            enqueue(entry.task, *entry.args, **entry.options)
