"""The threads that answer requests, and the order in which callers get them."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings

from config.lib.http.pools import MAX_WAITING, Pool
from config.lib.refusals import Refusal
from config.server.cores import use_any_core

T = TypeVar("T")

_executors = {
    Pool.WEB: ThreadPoolExecutor(settings.WEB_THREADS, "web"),
    Pool.PASSWORDS: ThreadPoolExecutor(2, "passwords", initializer=use_any_core),
    Pool.PROOFS: ThreadPoolExecutor(2, "proofs", initializer=use_any_core),
    Pool.IMPORTS: ThreadPoolExecutor(1, "imports", initializer=use_any_core),
    Pool.EXPORTS: ThreadPoolExecutor(1, "exports", initializer=use_any_core),
    Pool.LISTS: ThreadPoolExecutor(2, "lists", initializer=use_any_core),
    Pool.HISTORY: ThreadPoolExecutor(2, "history", initializer=use_any_core),
}
_executors[Pool.RESUMES] = _executors[Pool.HISTORY]

# How many threads one caller may have at once. Two, so that a device's slow request does not hold
# up its next.
_SHARES = {Pool.WEB: 2, Pool.IMPORTS: 1, Pool.LISTS: 1, Pool.HISTORY: 1, Pool.RESUMES: 1}

_turns: dict[tuple[Pool, str], asyncio.Semaphore] = {}
_waiting: Counter[tuple[Pool, str]] = Counter()


async def run(pool: Pool, caller: str, work: Callable[[], T]) -> T:
    """A caller's work beyond their share waits outside the pool, so that callers take turns."""
    run_in_executor, key = asyncio.get_running_loop().run_in_executor, (pool, caller)
    if pool not in _SHARES:
        return await run_in_executor(_executors[pool], work)
    if key not in _turns:
        _turns[key] = asyncio.Semaphore(_SHARES[pool])
    elif _waiting[key] >= MAX_WAITING and pool in (Pool.IMPORTS, Pool.HISTORY):
        detail = f"You have {MAX_WAITING} such requests under way. Wait for their answers."
        raise Refusal("unavailable", detail)
    _waiting[key] += 1
    try:
        async with _turns[key]:
            return await run_in_executor(_executors[pool], work)
    finally:
        _waiting[key] -= 1
        if not _waiting[key]:
            del _waiting[key], _turns[key]
