"""This process's Redis client, and the breaker that keeps a hung Redis from holding up requests."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from redis import ConnectionError as RedisConnectionError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
T = TypeVar("T")

TIMEOUT_SECONDS = 0.5
REST_SECONDS = 5.0


class Breaker:
    """After a failure, everyone skips Redis for a while instead of each waiting for a time-out."""

    def __init__(self) -> None:
        self._skip_until = 0.0

    @property
    def tripped(self) -> bool:
        return time.monotonic() < self._skip_until

    def trip(self, error: Exception) -> None:
        if not self.tripped:
            logger.warning("Doing without Redis for %g seconds: %s", REST_SECONDS, error)
        self._skip_until = time.monotonic() + REST_SECONDS

    def reset(self) -> None:
        self._skip_until = 0.0


breaker = Breaker()


def attempt(command: Callable[[Redis], T]) -> T | None:
    """Run `command` on Redis. None means that there is no Redis, or that it is not answering."""
    if not settings.REDIS_URL or breaker.tripped:
        return None
    try:
        return command(_client(settings.REDIS_URL))
    except (RedisError, OSError) as error:
        breaker.trip(error)
        return None


@cache
def _client(url: str) -> Redis:
    return Redis.from_url(
        url,
        max_connections=1000,  # More than a process has threads. The default is not.
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        # One more try, for a connection from before a restart. None after a time-out.
        retry=Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,)),
    )
