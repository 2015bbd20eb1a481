"""Counts that start afresh after so many seconds: in Redis, or in this process."""

import threading
import time
from typing import NamedTuple

from redis import Redis


class Count(NamedTuple):
    hits: int
    seconds_left: float


_HIT = """
local hits = redis.call('INCRBY', KEYS[1], ARGV[2])
if hits == tonumber(ARGV[2]) then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return {hits, redis.call('PTTL', KEYS[1])}
"""


def shared_hit(client: Redis, key: str, seconds: int, times: int) -> Count:
    hits, milliseconds = client.eval(_HIT, 1, key, seconds, times)
    return Count(hits, milliseconds / 1000)


class LocalCounter:
    MAX_KEYS = 50_000

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._windows: dict[str, tuple[int, float]] = {}

    def hit(self, key: str, seconds: float, times: int = 1) -> Count:
        now = time.monotonic()
        with self._lock:
            hits, ends = self._windows.pop(key, (0, now))
            if ends <= now:
                hits, ends = 0, now + seconds
            if len(self._windows) >= self.MAX_KEYS:
                self._make_room(now)
            self._windows[key] = (hits + times, ends)
        return Count(hits + times, ends - now)

    def take_one(self, key: str) -> bool:
        """Lower the count, if anything is left of it."""
        with self._lock:
            hits, ends = self._windows.get(key, (0, 0))
            if hits and ends > time.monotonic():
                self._windows[key] = (hits - 1, ends)
                return True
        return False

    def forget(self, key: str) -> None:
        with self._lock:
            self._windows.pop(key, None)

    def _make_room(self, now: float) -> None:
        running = [(key, window) for key, window in self._windows.items() if window[1] > now]
        self._windows = dict(running[-self.MAX_KEYS // 2 :])
