import asyncio

import httpx
import pytest

pytest.register_assert_rewrite("tests.client")

from config.lib import rate_limits  # noqa: E402
from tests.client import Client  # noqa: E402
from tests.workers import Workers  # noqa: E402


@pytest.fixture
def anonymous(db):
    """A client with no token. Ask for `transactional_db` too to use threads or commit hooks."""
    return Client()


@pytest.fixture
def person(anonymous):
    """`person("Ada")` signs a new guest in, and gives their client."""

    def sign_in(name=None):
        return Client.signed_in(anonymous.post("/auth/guest", {"name": name}))

    return sign_in


@pytest.fixture
def rates(settings, monkeypatch):
    """Turns rate limits on, counted afresh in this process. `rates(moves=3)` lowers one."""
    settings.RATE_LIMITS, settings.REDIS_URL = True, None
    rate_limits.local.clear()

    def lower(**allowed):
        for name, count in allowed.items():
            monkeypatch.setitem(
                rate_limits.RATES, name, rate_limits.RATES[name]._replace(allowed=count)
            )

    return lower


@pytest.fixture
def through_asgi(transactional_db, monkeypatch):
    """Sends a request through the web process's own bridge, which Django's test client skips."""
    from config.asgi import application

    monkeypatch.setattr("config.server.presence.keep_reporting", lambda: None)

    async def ask(method, path, **options):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application)) as web:
            return await web.request(method, f"http://testserver/api/v1{path}", **options)

    return lambda *request, **options: asyncio.run(ask(*request, **options))


@pytest.fixture
def workers(monkeypatch):
    """`workers.after(seconds=11)` moves the clock on, sweeps, and runs the accounts' tasks."""
    return Workers(monkeypatch)
