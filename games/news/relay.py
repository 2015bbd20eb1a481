"""Carries small messages to the other processes, through Redis. Any of them may be lost."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import orjson
from django.conf import settings

from config.lib import redis

PAUSE_SECONDS = 0.02


class Relay:
    """Publishes from a thread of its own, so that no request waits for Redis.

    A lone message goes at once. Those that follow within a pause go together, as every web
    process wakes for each publication.
    """

    def __init__(self, channel: str) -> None:
        self.channel = channel
        self._sender = secrets.token_hex(8).encode()
        self._waiting: SimpleQueue[Any] = SimpleQueue()
        self._thread = ThreadPoolExecutor(1, "relay")  # Python lets it finish before it exits.

    def send(self, message: Any) -> None:
        if settings.REDIS_URL:
            self._waiting.put(message)
            with suppress(RuntimeError):  # The process is ending.
                self._thread.submit(self._publish_waiting)

    def read(self, publication: bytes) -> list[Any]:
        """The messages in it, unless they are this process's own or it is of an unknown form."""
        if not publication.startswith(self._sender):
            with suppress(ValueError, TypeError):
                return list(orjson.loads(publication[len(self._sender) :]))
        return []

    def _publish_waiting(self) -> None:
        if messages := [self._waiting.get() for _ in range(self._waiting.qsize())]:
            publication = self._sender + orjson.dumps(messages)
            redis.attempt(lambda client: client.publish(self.channel, publication))
            time.sleep(PAUSE_SECONDS)
