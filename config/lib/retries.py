"""How long a sweep waits before it sends a worker to the same row again."""

from datetime import timedelta

FIRST_RETRY_SECONDS = 10
MAX_RETRY_SECONDS = 3600


def retry_wait(attempts: int) -> timedelta:
    return timedelta(seconds=min(FIRST_RETRY_SECONDS * 2**attempts, MAX_RETRY_SECONDS))
