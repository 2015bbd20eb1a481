"""What this process's streams want to hear of, kept in Redis for the other processes to see.

Each subject is a set of the processes that want it. It expires if they die.
"""

import secrets
from collections import Counter
from collections.abc import Sequence
from functools import partial

import orjson
from django.conf import settings
from redis import Redis

from config.lib import redis

PREFIX = "hears:"
KEEP_SECONDS = 45  # Three times the span between two calls of `renew`.
BATCH = 500

_ADD = """
for _, key in ipairs(cjson.decode(ARGV[1])) do
    redis.call('SADD', key, ARGV[2])
    redis.call('EXPIRE', key, ARGV[3])
end
return 1
"""
_REMOVE = """
for _, key in ipairs(cjson.decode(ARGV[1])) do redis.call('SREM', key, ARGV[2]) end
return 1
"""
# A process that was killed stays in its sets until they expire, but its subscription ends at once.
_IS_HEARD = """
for _, channel in ipairs(redis.call('SMEMBERS', KEYS[1])) do
    if redis.call('PUBSUB', 'NUMSUB', channel)[2] > 0 then return 1 end
end
"""


class Interests:
    """Only the hub's thread changes it."""

    def __init__(self) -> None:
        self.channel = f"news:{secrets.token_hex(8)}"  # Where this process is told.
        self.unheard = False  # Redis has missed a subject, so news of it does not come.
        self._streams: Counter[str] = Counter()

    def add(self, *subjects: str) -> None:
        new = [subject for subject in subjects if subject not in self._streams]
        self._streams.update(subjects)
        self.unheard |= not self._run(_ADD, new)

    def remove(self, *subjects: str) -> None:
        self._streams.subtract(subjects)
        gone = [subject for subject in subjects if self._streams[subject] <= 0]
        for subject in gone:
            del self._streams[subject]
        self._run(_REMOVE, gone)

    def renew(self) -> None:
        self.unheard = not self._run(_ADD, list(self._streams))

    def held_anywhere(self, subject: str) -> bool:
        return subject in self._streams or bool(
            redis.attempt(lambda client: client.eval(_IS_HEARD, 1, PREFIX + subject))
        )

    def _run(self, script: str, subjects: Sequence[str]) -> bool:
        def send(start: int, client: Redis) -> object:
            keys = orjson.dumps([PREFIX + subject for subject in subjects[start : start + BATCH]])
            return client.eval(script, 0, keys, self.channel, KEEP_SECONDS)

        starts = range(0, len(subjects) if settings.REDIS_URL else 0, BATCH)
        return all(redis.attempt(partial(send, start)) for start in starts)


here = Interests()
