"""Requests to another service. Each is bounded in time and size, and follows no redirect."""

import asyncio
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

MAX_BYTES = 2**20


class NoAnswer(OSError):
    """No usable answer came. A later try may get one. Its text never holds the URL."""


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


def request(method: str, url: str, *, seconds: float, **options: Any) -> Answer:
    """`options` are aiohttp's, such as `data` and `headers`."""
    import aiohttp  # It is slow to import, and most processes never need it.

    async def fetch() -> Answer:
        async with (
            asyncio.timeout(seconds),
            aiohttp.ClientSession(trust_env=url.startswith("https:")) as session,
            session.request(method, url, allow_redirects=False, **options) as response,
        ):
            body = b""
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise NoAnswer("Its answer is too large.")
            return Answer(response.status, response.headers, body)

    try:
        return asyncio.run(fetch())
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        raise NoAnswer(type(error).__name__) from None


def wait_asked_in(headers: Mapping[str, str]) -> timedelta:
    """`Retry-After`, up to a day."""
    asked = headers.get("Retry-After", "")
    return timedelta(seconds=min(int(asked[:9]), 86400) if asked.isdecimal() else 0)
