"""What the server benchmarks share: a throw-away production service, and its meters. Linux only."""

import os
import tempfile
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import cycle
from pathlib import Path

import psycopg
from psycopg import sql

from games.commands.bench import loopback
from games.commands.load import Table
from tests.system.deployments import Deployment
from tests.system.services import Postgres, Redis

TICK_MS = 1000 / os.sysconf("SC_CLK_TCK")


@contextmanager
def production(**settings):
    """Not yet started. PostgreSQL has its default settings, so every commit is synced."""
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Deployment(folder, **urls, **settings) as service:
            service.stores = {"postgres": postgres, "redis": redis}
            service.more_web = []
            yield service


@asynccontextmanager
async def tables(service, count, more_urls=(), **options):
    urls = cycle([service.url, *more_urls])
    made = [Table(loopback(next(urls)).geturl(), **options) for _ in range(count)]
    try:
        yield made
    finally:
        for table in made:
            await table.close()


def process_ids(service):
    ours = {"web": service.web, "worker": service.worker, "beat": service.beat}
    ours |= {f"web {number}": web for number, web in enumerate(service.more_web, start=2)}
    return {name: part.child.pid for name, part in (ours | service.stores).items() if part}


def cpu_ms(service):
    """The CPU time that each part has used so far."""
    return {name: _cpu_ms(pid) for name, pid in process_ids(service).items()}


def _cpu_ms(pid):
    """All its threads, to the nanosecond, and its children, whether running or ended."""
    total = 0
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):
            total += int((thread / "schedstat").read_text().split()[0]) / 1e6
    for child in _children(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            total += _cpu_ms(child)
    return total + sum(map(int, _stat(pid)[13:15])) * TICK_MS


def _children(pid):
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(FileNotFoundError, ProcessLookupError):
            if int(_stat(folder.name)[1]) == pid:
                yield folder.name


def _stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()


def resident_mb(pid):
    return int(_stat(pid)[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def copy_game(service, game_id, copies, *, label, last_moves=0, **columns):
    """Copy a game by SQL, with its seats and its last moves. Every ten copies share new players.

    `columns` are SQL expressions for the copies, in which `n` is the copy's number.
    """

    def new_id(*parts):
        return f"md5(concat_ws(' ', '{label}', {', '.join(parts)}))::uuid"

    def player(old_id):
        return f"CASE WHEN {old_id} IS NOT NULL THEN {new_id(old_id, 'n / 10')} END"

    with psycopg.connect(service.env["DATABASE_URL"]) as connection:
        # Checking each foreign key would take most of the time.
        connection.execute("SET session_replication_role = replica")

        def copy(table, where, count, **changed):
            listed = connection.execute(f"SELECT * FROM {table} LIMIT 0").description
            names = [column.name for column in listed if column.name != "id" or "id" in changed]
            quoted = [sql.Identifier(name).as_string() for name in names]
            values = [changed.get(name, same) for name, same in zip(names, quoted, strict=True)]
            connection.execute(
                f"INSERT INTO {table} ({', '.join(quoted)}) SELECT {', '.join(values)} "
                f"FROM generate_series(0, {count - 1}) AS n, {table} WHERE {where}"
            )

        game, its = new_id("n"), f"game_id = '{game_id}'"
        seated = f"id IN (SELECT user_id FROM games_seat WHERE {its})"
        recent = f"version > (SELECT max(version) FROM games_move WHERE {its}) - {last_moves}"
        fresh = {"id": game, "invite_code": "NULL", "host_id": player("host_id")}
        copy("accounts_user", seated, -(-copies // 10), id=new_id("id", "n"))
        copy("games_game", f"id = '{game_id}'", copies, **fresh | columns)
        copy("games_seat", its, copies, game_id=game, user_id=player("user_id"))
        copy("games_move", f"{its} AND {recent}", copies, game_id=game)
