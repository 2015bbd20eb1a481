"""Carries small messages through Redis to the processes that want them. Any may be lost."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import orjson
from django.conf import settings

from config.lib import redis
from games.news import interests

PAUSE_SECONDS = 0.02

# Each process but the sender gets one JSON list, of the messages about any of its subjects.
_PUBLISH = """
local lists = {}
for _, message in ipairs(cjson.decode(ARGV[1])) do
    for _, channel in ipairs(redis.call('SUNION', unpack(message.keys))) do
        lists[channel] = lists[channel] or {}
        table.insert(lists[channel], message.text)
    end
end
lists[ARGV[2]] = nil
for channel, texts in pairs(lists) do
    redis.call('PUBLISH', channel, '[' .. table.concat(texts, ',') .. ']')
end
"""


class Relay:
    """Publishes from a thread of its own, so that no request waits for Redis.

    A lone message goes at once. Those that follow within a pause go together, which costs less.
    """

    def __init__(self) -> None:
        self._waiting: SimpleQueue[dict[str, Any]] = SimpleQueue()
        self._thread = ThreadPoolExecutor(1, "relay")  # Python lets it finish before it exits.
        self._called = False

    def send(self, message: Any, subjects: Iterable[str]) -> None:
        if settings.REDIS_URL and (keys := [interests.PREFIX + one for one in subjects]):
            self._waiting.put({"text": orjson.dumps(message).decode(), "keys": keys})
            if not self._called:
                self._called = True
                with suppress(RuntimeError):  # The process is ending.
                    self._thread.submit(self._publish_waiting)

    def _publish_waiting(self) -> None:
        self._called = False  # Before the queue is read, so that no message is left in it.
        if messages := [self._waiting.get() for _ in range(self._waiting.qsize())]:
            listed, sender = orjson.dumps(messages), interests.here.channel
            redis.attempt(lambda client: client.eval(_PUBLISH, 0, listed, sender))
            time.sleep(PAUSE_SECONDS)


def read(publication: bytes) -> list[Any]:
    """The messages in it, unless it is of an unknown form."""
    with suppress(ValueError, TypeError):
        return list(orjson.loads(publication))
    return []
