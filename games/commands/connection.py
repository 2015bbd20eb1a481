"""The public API as a bot calls it. Every call that it makes is safe to send again."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator
from itertools import count

import aiohttp
import click
import orjson

from config.lib.outgoing import wait_asked_in
from games.commands.strategy import Json

logger = logging.getLogger(__name__)

CALLS_AT_ONCE = 8
CALL_SECONDS = 20
SILENT_SECONDS = 40  # A stream says something every 15.
LONGEST_WAIT_SECONDS = 30
BROKEN = (aiohttp.ClientError, OSError, orjson.JSONDecodeError)  # A time-out is an `OSError`.


class Refused(Exception):
    """An answer that asking again would not change."""

    def __init__(self, problem: Json) -> None:
        super().__init__(f"{problem['detail']} ({problem['code']})")
        self.code: str = problem["code"]


class ShutOut(click.ClickException):
    """The token does not work, so the bot stops."""


class _Busy(aiohttp.ClientError):
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        super().__init__(f"the answer was {response.status}")
        self.seconds = wait_asked_in(response.headers).total_seconds()


class Connection:
    def __init__(self, url: str, token: str) -> None:
        self._http = aiohttp.ClientSession(
            f"{url.rstrip('/')}/api/v1/",
            headers={"Authorization": f"Bearer {token}"},
            timeout=aiohttp.ClientTimeout(sock_connect=CALL_SECONDS, sock_read=SILENT_SECONDS),
        )
        self._room = asyncio.Semaphore(CALLS_AT_ONCE)

    async def close(self) -> None:
        await self._http.close()

    async def call_once(self, method: str, path: str, body: Json | None = None) -> Json:
        async with (
            self._room,
            asyncio.timeout(CALL_SECONDS),
            await self._open(method, path, body) as response,
        ):
            answer: Json = orjson.loads(await response.read() or b"{}")
            return answer

    async def call(self, method: str, path: str, body: Json | None = None) -> Json:
        """Send it until it is answered."""
        failures = count()
        while True:
            try:
                return await self.call_once(method, path, body)
            except BROKEN as error:
                await back_off(error, next(failures))

    async def events(self) -> AsyncIterator[tuple[str, Json]]:
        """The inbox's events, after one called `open`. The stream has no past, so sync on that."""
        async with await self._open("GET", "me/stream", None) as response:
            yield "open", {}
            rest = b""
            async for chunk in response.content.iter_any():
                *events, rest = (rest + chunk).split(b"\n\n")
                for event in events:
                    fields = dict(line.partition(b": ")[::2] for line in event.split(b"\n"))
                    if b"data" in fields:
                        yield fields[b"event"].decode(), orjson.loads(fields[b"data"])

    async def _open(self, method: str, path: str, body: Json | None) -> aiohttp.ClientResponse:
        # A redirect could take the token elsewhere.
        response = await self._http.request(method, path, json=body, allow_redirects=False)
        if response.status < 300:
            return response
        async with response:
            if (
                response.status == 429
                or response.content_type != "application/problem+json"
                or response.status >= 500
            ):
                raise _Busy(response)
            problem = orjson.loads(await response.read())
        if response.status == 401 or problem["code"] == "suspended":
            raise ShutOut(problem["detail"])
        raise Refused(problem)


async def back_off(error: Exception, failures: int) -> None:
    """Wait longer after each failure, and as long as the server asks, up to a limit."""
    asked = error.seconds if isinstance(error, _Busy) else 0
    seconds = min(max(asked, 0.5 * 2 ** min(failures, 10)), LONGEST_WAIT_SECONDS)
    logger.warning("Trying again in %.1f s: %s", seconds, str(error) or type(error).__name__)
    await asyncio.sleep(seconds * random.uniform(1, 1.25))
