import asyncio
import threading

import pytest

from config.lib.http.pools import MAX_WAITING, Pool, pool_for
from config.lib.refusals import Refusal
from config.server.lanes import Lane, turn_of


def test_a_thread_outlives_work_that_fails():
    async def main():
        lane = Lane("test", 1)
        with pytest.raises(ZeroDivisionError):
            await lane.submit(lambda: 1 / 0)
        return await lane.submit(lambda: "next")

    assert asyncio.run(main()) == "next"


def test_work_that_is_cancelled_before_it_starts_is_not_done():
    async def main():
        lane, gate, done = Lane("test", 1), threading.Event(), []
        lane.submit(gate.wait)
        lane.submit(lambda: done.append("cancelled")).cancel()
        gate.set()
        await lane.submit(lambda: done.append("kept"))
        return done

    assert asyncio.run(main()) == ["kept"]


def test_callers_take_turns_and_one_with_too_many_requests_is_refused():
    async def main():
        lane, done = Lane("test", 1), []

        async def ask(caller):
            async with turn_of(caller):
                await lane.submit(lambda: done.append(caller))

        callers = ["ada"] * (MAX_WAITING + 1) + ["bob"]
        return done, await asyncio.gather(*map(ask, callers), return_exceptions=True)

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
        ("GET", "/nowhere", Pool.WEB),
    ],
)
def test_each_slow_kind_of_request_has_threads_of_its_own(method, path, pool):
    assert pool_for(method, path) == pool
