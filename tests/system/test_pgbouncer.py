"""The service behind a real PgBouncer, and what must be the same with and without one."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import psycopg
import pytest

from tests.system.process import wait_for
from tests.system.services import PgBouncer
from tests.system.test_operating import BOT_WINS_NEXT, FIVE, History, succeeds

LIMITS = """
import json
from django.db import connection, transaction
from config.lib import startup

def limits():
    names = "lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting(name) FROM unnest(%s::text[]) name", [list(names)])
        return [value for (value,) in cursor]

seen = {"alone": limits()}
with transaction.atomic():
    seen["first"], seen["second"] = limits(), limits()
with startup.migration_lock():
    startup.lift_time_limits()
    with transaction.atomic(), connection.cursor() as cursor:
        seen["migrating"] = limits()
        cursor.execute("CREATE TABLE numbers (n int)")
    with connection.cursor() as cursor:  # It waits for older transactions, but not for the lock's.
        cursor.execute("CREATE INDEX CONCURRENTLY ON numbers (n)")
print(json.dumps(seen))
"""


@pytest.fixture
def behind(production, postgres):
    """Put a PgBouncer before the service's database, and give the direct URL."""

    def put(mode, **settings):
        url = production.env["DATABASE_URL"]
        if mode != "direct":
            bouncer = production.enter_context(PgBouncer(postgres, mode, **settings))
            production.env["DATABASE_URL"] = bouncer.in_front_of(url)
        return url

    return put


def set_default(url, setting):
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET {setting}")


def shell(deployment, script):
    result = deployment.run("manage", "shell", "--verbosity", 0, "--command", script)
    succeeds(result)
    return json.loads(result.stdout)


@pytest.mark.parametrize(("mode", "servers"), [("session", 40), ("transaction", 2)])
@pytest.mark.first_start
def test_processes_that_start_together_migrate_once_and_play(production, behind, mode, servers):
    # In transaction mode, two transactions in a row seldom share a session.
    direct = behind(mode, default_pool_size=servers, server_round_robin=1)
    set_default(direct, "timezone = 'Asia/Tokyo'")
    production.start()
    applied = production.query("SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied)) > 0

    def play(player):
        game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
        player.move(game, FIVE)
        production.wait_until_finished(game)
        return player.view(game)["status"]

    players = [production.player() for _ in range(8)]
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(play, players)) == {"finished"}
    devices = [each.call("GET", "/me/devices")["results"][0] for each in players]
    stored = production.query("SELECT date_trunc('second', created_at) FROM accounts_device")
    assert {(datetime.fromisoformat(each["created_at"]),) for each in devices} == set(stored)
    assert not production.query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")
    for process in production.processes:
        assert "WARNING" not in process.output
        assert "ERROR" not in process.output


@pytest.mark.parametrize("mode", ["direct", "session", "transaction"])
def test_time_limits_hold_for_every_statement_but_a_migrations(production, behind, mode):
    set_default(behind(mode), "statement_timeout = '1min'")
    usual = ["3s", "15s", "30s"]
    expected = {"alone": usual, "first": usual, "second": usual, "migrating": ["0", "0", "0"]}
    assert shell(production, LIMITS) == expected
    assert production.query("SHOW statement_timeout") == [("1min",)]


def test_options_in_the_url_replace_the_time_limits(production):
    production.env["DATABASE_URL"] += "?options=-c%20lock_timeout%3D7s"
    assert shell(production, LIMITS)["alone"] == ["7s", "0", "0"]


def test_nothing_is_left_in_a_session_that_others_share(production, behind):
    behind("transaction", default_pool_size=2)
    player = production.serve("--no-worker").player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    with psycopg.connect(production.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM games_game FOR UPDATE")
        assert player.http.post(f"/games/{game['id']}/moves", json=FIVE).status_code == 503
    assert player.move(game, FIVE)["version"] == 1

    iterating = """
from django.db import connection
from games.models import Seat
for seat in Seat.objects.iterator(chunk_size=1):
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_cursors")
        (cursors,) = cursor.fetchone()
print(cursors)
"""
    assert shell(production, iterating) == 0
    left = "SELECT current_setting('lock_timeout'), count(*) FROM pg_prepared_statements"
    with psycopg.connect(production.env["DATABASE_URL"]) as holder:
        assert holder.execute(left).fetchall() == production.query(left) == [("0", 0)]


def test_an_outage_behind_the_pooler_is_a_503_and_then_over(production, postgres, behind):
    behind("transaction", query_wait_timeout=3, server_login_retry=1)
    player = production.serve("--no-worker").player()
    postgres.stop()
    try:
        assert player.http.get("/me").status_code == 503
    finally:
        postgres.start()
    wait_for(lambda: player.http.get("/me").is_success, "the database", every=0.5)


def test_sqlite_is_imported_in_transaction_mode(embedded, postgres):
    history = History(embedded.serve("--no-worker"))
    embedded.web.stop()
    bouncer = embedded.enter_context(PgBouncer(postgres, "transaction", server_round_robin=1))
    embedded.env["DATABASE_URL"] = bouncer.in_front_of(postgres.new_database())
    succeeds(embedded.run("import-sqlite", embedded.data / "db.sqlite3"))
    history.assert_carries_on(embedded)
