import asyncio
import gc
from pathlib import Path
from unittest.mock import patch

import aiohttp  # noqa: F401 (Or its slow import would count against a stand-in's time limit.)
import httpx
import pytest
from django.db import connection

pytest.register_assert_rewrite("tests.client")

from accounts.actions import jobs  # noqa: E402
from config.celery import app  # noqa: E402
from config.lib import rate_limits  # noqa: E402
from games.bots import loading  # noqa: E402
from tests.client import Client  # noqa: E402
from tests.clock import Clock  # noqa: E402
from tests.moderation.staff import Staff  # noqa: E402
from tests.system.process import missing  # noqa: E402

SYSTEM = Path(__file__).with_name("system")
FILLED_BY_MIGRATING = {
    "django_content_type",
    "auth_permission",
    "auth_group",
    "auth_group_permissions",
}


def pytest_addoption(parser):
    parser.addoption(
        "--system", action="store_true", help="also run tests/system, and the tests of migrations"
    )


def pytest_ignore_collect(collection_path, config):
    """Pytest does not ask about a path that the command names, so that needs no flag."""
    return True if collection_path == SYSTEM and not config.getoption("system") else None


def pytest_collection_modifyitems(config, items):
    """As with tests/system, naming a test of migrations runs it without the flag."""
    if config.args_source == config.ArgsSource.TESTPATHS and not config.getoption("system"):
        config.hook.pytest_deselected(
            items=[it for it in items if it.get_closest_marker("migrates")]
        )
        items[:] = [it for it in items if not it.get_closest_marker("migrates")]


def pytest_collection_finish():
    """What has been imported stays, so the garbage collector need not walk it again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def empty_tables_quickly():
    """After a test that commits, Django would truncate every table and make permissions anew."""

    def delete(style, database, **options):
        tables = database.introspection.django_table_names(only_existing=True)
        return [f'DELETE FROM "{table}"' for table in tables if table not in FILLED_BY_MIGRATING]

    flush = "django.core.management.commands.flush"
    with patch(f"{flush}.sql_flush", delete), patch(f"{flush}.emit_post_migrate_signal"):
        yield


@pytest.fixture(scope="session")
def numba():
    """For a test of hard bots or analysis, which the server refuses without Numba."""
    if not loading.is_installed():
        missing("Numba")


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
def staff(db):
    """A superuser who has logged in to the admin."""
    return Staff()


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
def broker(monkeypatch):
    """Holds the tasks that are sent, as (name, arguments, options)."""
    tasks = []
    monkeypatch.setattr(
        app, "send_task", lambda name, args, **options: tasks.append((name, args, options))
    )
    return tasks


@pytest.fixture
def sent(broker, transactional_db):
    """The tasks that reach the broker, with those that wait for a commit."""
    return broker


@pytest.fixture
def clock(db, time_machine, broker):
    """`clock.passes(seconds=11)` moves time on. `clock.after(seconds=11)` also runs workers."""
    return Clock(time_machine, broker)


@pytest.fixture
def job_step(monkeypatch, transactional_db):
    """`job_step("merge")` adds a step to such jobs, and lists its calls.

    With `fail`, its first call crashes.
    """

    def add(kind, fail=False):
        calls = []

        def step(user, after, *, in_request):
            calls.append({"user": user, "in_transaction": connection.in_atomic_block})
            if fail and len(calls) == 1:
                raise RuntimeError("interrupted")

        monkeypatch.setitem(jobs._steps[kind], "test", step)
        return calls

    return add
