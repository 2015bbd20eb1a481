import asyncio
import threading

import pytest

from config.lib.http.pools import MAX_WAITING, Pool, pool_for
from config.lib.refusals import Refusal
from config.server.request_pools import run


def test_a_thread_outlives_work_that_fails():
    async def main():
        with pytest.raises(ZeroDivisionError):
            await run(Pool.IMPORTS, "ada", lambda: 1 / 0)
        return await run(Pool.IMPORTS, "ada", lambda: "next")

    assert asyncio.run(main()) == "next"


def test_work_that_is_cancelled_before_it_starts_is_not_done():
    async def main():
        gate, done = threading.Event(), []
        first = asyncio.create_task(run(Pool.IMPORTS, "ada", gate.wait))
        second = asyncio.create_task(run(Pool.IMPORTS, "bob", lambda: done.append("cancelled")))
        await asyncio.sleep(0)
        second.cancel()
        await asyncio.wait([second])
        gate.set()
        await asyncio.gather(first, run(Pool.IMPORTS, "cy", lambda: done.append("kept")))
        return done

    assert asyncio.run(main()) == ["kept"]


def test_callers_take_turns_and_one_with_too_many_requests_is_refused():
    async def main():
        gate, done = threading.Event(), []

        async def ask(caller):
            await run(Pool.IMPORTS, caller, lambda: gate.wait() and done.append(caller))

        callers = ["ada"] * (MAX_WAITING + 1) + ["bob"]
        asked = asyncio.gather(*map(ask, callers), return_exceptions=True)
        await asyncio.sleep(0)  # All have asked before the first is answered.
        gate.set()
        return done, await asked

    done, results = asyncio.run(main())
    assert done == ["ada", "bob"] + ["ada"] * (MAX_WAITING - 1)
    assert [result.code for result in results if isinstance(result, Refusal)] == ["unavailable"]


GAME = "/api/v1/games/0B9E3C52-7D41-4F6A-8E25-91C0D7A4B3F8"


@pytest.mark.parametrize(
    ("method", "path", "pool"),
    [
        ("POST", "/api/v1/auth/login/", Pool.PASSWORDS),
        ("POST", "/api/v1/auth/register", Pool.PASSWORDS),
        ("POST", "/api/v1/auth/password/reset", Pool.PASSWORDS),
        ("POST", "/api/v1/auth/password/change", Pool.PASSWORDS),
        ("POST", "/admin/login/", Pool.PASSWORDS),
        ("POST", "/api/v1/replays", Pool.IMPORTS),
        ("HEAD", f"{GAME}/frames", Pool.HISTORY),
        ("GET", f"{GAME}/moves", Pool.HISTORY),
        ("POST", f"{GAME}/moves", Pool.WEB),
        ("POST", "/api/v1/me/sync", Pool.LISTS),
        ("GET", "/api/v1/games", Pool.LISTS),
        ("POST", "/api/v1/games", Pool.WEB),
        ("GET", "/nowhere", Pool.WEB),
    ],
)
def test_each_slow_kind_of_request_has_threads_of_its_own(method, path, pool):
    assert pool_for(method, path) == pool


def test_one_caller_cannot_fill_the_web_threads_and_is_never_refused():
    async def main():
        gate, started = threading.Event(), []

        def hold():
            started.append("ada")
            gate.wait()

        many = [asyncio.create_task(run(Pool.WEB, "ada", hold)) for _ in range(2 * MAX_WAITING)]
        await asyncio.sleep(0)
        try:
            await asyncio.wait_for(run(Pool.WEB, "bob", lambda: None), 10)
            return len(started)
        finally:
            gate.set()
            await asyncio.gather(*many)

    assert asyncio.run(main()) <= 2
