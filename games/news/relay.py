"""Carries small messages to the other processes, through Redis. Any of them may be lost."""

import atexit
import secrets
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import orjson
from django.conf import settings

from config.lib import redis

PAUSE_SECONDS = 0.02
EXIT_SECONDS = 1  # How long a process that ends waits for its last messages to go.
_END = object()


class Relay:
    """Publishes from a thread of its own, so that no request waits for Redis.

    A lone message goes at once. Those that follow within a pause go together, as every web
    process wakes for each publication.
    """

    def __init__(self, channel: str) -> None:
        self.channel = channel
        self._sender = secrets.token_hex(8).encode()
        self._waiting: SimpleQueue[Any] = SimpleQueue()
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None
        atexit.register(self._finish)

    def send(self, message: Any) -> None:
        if not settings.REDIS_URL:
            return
        self._waiting.put(message)
        with self._starting:
            if not (self._thread and self._thread.is_alive()):  # A fork has no threads.
                self._thread = threading.Thread(target=self._run, name="relay", daemon=True)
                self._thread.start()

    def read(self, publication: bytes) -> list[Any]:
        """The messages in it, unless they are this process's own or it is of an unknown form."""
        if not publication.startswith(self._sender):
            with suppress(ValueError, TypeError):
                return list(orjson.loads(publication[len(self._sender) :]))
        return []

    def _run(self) -> None:
        while True:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            if messages := [message for message in taken if message is not _END]:
                self._publish(self._sender + orjson.dumps(messages))
            if _END in taken:
                return
            time.sleep(PAUSE_SECONDS)

    def _publish(self, publication: bytes) -> None:
        redis.attempt(lambda client: client.publish(self.channel, publication))

    def _finish(self) -> None:
        if self._thread:
            self._waiting.put(_END)
            self._thread.join(EXIT_SECONDS)
