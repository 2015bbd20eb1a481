"""How often something may be done. Processes share their counts through Redis."""

import hashlib
import math
import threading
import time
from typing import Literal, NamedTuple

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from redis import Redis

from config.lib import redis
from config.lib.refusals import Refusal


class Rate(NamedTuple):
    allowed: int
    per: Literal["minute", "hour"]
    # Counted by address even with a token, since anyone can have as many guests as they like.
    # Such a rate must allow for a whole campus or mobile carrier behind one address.
    by_address: bool = False
    # Each process allows this many on its own count, so that honest use never waits for Redis.
    unshared: int = 0

    @property
    def seconds(self) -> int:
        return 60 if self.per == "minute" else 3600


RATES: dict[str, Rate] = {}  # Apps add theirs from `AppConfig.ready`.

# The counts that Redis does not hold. Once full, it forgets those least recently used.
local = LocMemCache("rates", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_counting = threading.Lock()

_COUNT = """
local uses = redis.call('INCRBY', KEYS[1], ARGV[2])
if uses == tonumber(ARGV[2]) then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return {uses, redis.call('PTTL', KEYS[1])}
"""


def _key(name: str, who: str) -> str:
    # Hashed, so that Redis holds no username or address.
    return f"rate:{name}:{hashlib.sha256(who.encode()).hexdigest()[:32]}"


def spend(name: str, who: str) -> None:
    """Count one use of a rate, and refuse it if it is one too many."""
    if wait := wait_after(name, who):
        raise Refusal(
            "rate_limited",
            f"Too many {name.replace('_', ' ')}. Try again in {wait} seconds.",
            retry_after=wait,
        )


def wait_after(name: str, who: str) -> int:
    """Count one use of a rate. Give the seconds to wait if it is one too many, and else 0."""
    if not settings.RATE_LIMITS:
        return 0
    rate = RATES[name]
    uses, seconds_left = _count(_key(name, who), rate, 1)
    return max(1, math.ceil(seconds_left)) if uses > rate.allowed else 0


def charge(name: str, who: str, uses: int) -> None:
    """Count work whose size is known only once it is done. The next `spend` may be refused."""
    if settings.RATE_LIMITS and uses:
        _count(_key(name, who), RATES[name], uses)


def forgive(name: str, who: str) -> None:
    """Start a count afresh."""
    if settings.RATE_LIMITS:
        key = _key(name, who)
        redis.attempt(lambda client: client.delete(key))
        local.delete(key)


def _count(key: str, rate: Rate, more: int) -> tuple[int, float]:
    here = _count_here(key, rate.seconds, more) if rate.unshared else None
    if here and here[0] <= rate.unshared:
        return here
    shared = redis.attempt(lambda client: _count_in_redis(client, key, rate, more))
    return shared or here or _count_here(key, rate.seconds, more)


def _count_in_redis(client: Redis, key: str, rate: Rate, more: int) -> tuple[int, float]:
    uses, milliseconds_left = client.eval(_COUNT, 1, key, rate.seconds, more)
    return rate.unshared + uses, milliseconds_left / 1000


def _count_here(key: str, seconds: int, more: int) -> tuple[int, float]:
    with _counting:
        now = time.time()
        uses, ends = local.get(key, (0, now + seconds))
        local.set(key, (uses + more, ends), timeout=ends - now)
    return uses + more, ends - now
