"""What docs/running tells an operator to do, done with the pages' own words."""

import os
import re
import subprocess
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.system.deployments import CHECKOUT, SHITHEAD
from tests.system.process import wait_for

BACKUPS = (CHECKOUT / "docs/running/backups.md").read_text()
BOT_WINS_NEXT = {"seats": [{"hand": ["5H", "4C"]}, {"hand": ["9S"]}]}
FIVE = {"type": "play", "cards": ["5H"], "version": 0}


def follow(start, deployment, *programs):
    """Run the manual's command that starts so."""
    [command] = re.findall(rf"^{start} .*", BACKUPS, re.MULTILINE)
    path = os.pathsep.join(map(str, [SHITHEAD.parent, *programs, os.environ["PATH"]]))
    env = deployment.env | {"PATH": path}
    return subprocess.run(
        command, shell=True, env=env, cwd=deployment.folder, capture_output=True, text=True
    )


def succeeds(result):
    assert result.returncode == 0, result.stdout + result.stderr


class History:
    """A finished game and a running one, and what their player saw of them."""

    def __init__(self, deployment):
        self.ada, self.bob = deployment.player(), deployment.player()
        self.ada.call("PUT", "/me/name", {"name": "Adà\\N ♠"})
        finished = self.ada.move(self.ada.create(bots=["easy"]), {"type": "resign"})
        self.running = self.ada.create(players=2)
        self.bob.call("POST", "/games/join", {"code": self.running["invite_code"]})
        self.ada.move(self.running, {"type": "ready"})
        self.paths = ["/me", "/games", f"/games/{finished['id']}/export"]
        self.paths += [f"/games/{self.running['id']}{part}" for part in ("", "/moves")]
        self.seen = self.look()

    def look(self):
        return [self.ada.call("GET", path) for path in self.paths]

    def assert_carries_on(self, deployment):
        succeeds(deployment.run("verify"))
        deployment.serve("--no-worker")
        assert self.look() == self.seen
        assert self.bob.move(self.running, {"type": "ready"})["status"] == "playing"


def test_sqlite_is_backed_up_while_it_runs_and_restored(embedded):
    history = History(embedded.serve("--no-worker"))
    succeeds(follow("shithead backup", embedded))
    assert "File exists" in follow("shithead backup", embedded).stderr
    embedded.web.stop()

    embedded.env["SHITHEAD_DATA_DIR"] = str(embedded.folder / "restored")
    succeeds(follow("install", embedded))
    history.assert_carries_on(embedded)


def test_postgresql_is_backed_up_while_it_runs_and_restored(production, postgres):
    history = History(production.serve("--no-worker"))
    succeeds(follow("pg_dump", production, postgres.programs))
    production.web.stop()

    production.env["DATABASE_URL"] = postgres.new_database()
    succeeds(follow("pg_restore", production, postgres.programs))
    history.assert_carries_on(production)


def test_games_move_from_sqlite_to_postgresql_but_never_over_other_games(embedded, postgres):
    history = History(embedded.serve("--no-worker"))
    embedded.web.stop()

    embedded.env["DATABASE_URL"] = postgres.new_database()
    succeeds(follow("shithead import-sqlite", embedded))
    history.assert_carries_on(embedded)
    assert "is in use" in follow("shithead import-sqlite", embedded).stderr
    assert embedded.stored(history.running, "status") == "playing"


def test_one_scrape_covers_every_process_and_readiness_notices_a_dead_worker(production):
    production.env["SHITHEAD_METRICS_TOKEN"] = "sesame"
    player = production.start().player()
    player.move(player.create(bots=["normal"], position=BOT_WINS_NEXT), FIVE)

    def get(path):
        bearer = {"Authorization": "Bearer sesame"}
        return httpx.get(production.url + path, headers=bearer, trust_env=False)

    def counted():
        sums = Counter()
        for family in text_string_to_metric_families(get("/metrics").text):
            for name, labels, value, *_ in family.samples:
                sums[name, labels.get("source")] += value
        moves = [sums["palace_moves_total", source] for source in ("player", "bot")]
        return [*moves, sums["palace_lateness_seconds_count", None]]

    wait_for(lambda: counted() == [1, 1, 1], "the worker's counts", every=0.5)
    wait_for(lambda: get("/readyz").status_code == 200, "readiness", every=0.5)
    production.worker.kill()
    wait_for(lambda: get("/readyz").status_code == 503, "the worker to be missed", every=0.5)
    assert get("/healthz").status_code == 200


def test_readiness_notices_a_worker_that_cannot_reach_the_database(production):
    def readiness():
        return httpx.get(f"{production.url}/readyz", trust_env=False).status_code

    url = production.env["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute("CREATE ROLE worker SUPERUSER LOGIN")
        production.serve("--no-worker")
        production.env = production.env | {"DATABASE_URL": url.replace("test@", "worker@")}
        production.worker, production.beat = production.spawn("worker"), production.spawn("beat")
        wait_for(lambda: readiness() == 200, "readiness", every=0.5)
        admin.execute("ALTER ROLE worker NOLOGIN")
        admin.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'worker'"
        )
    wait_for(lambda: readiness() == 503, "the worker to be missed", every=0.5)


def test_a_move_that_cannot_get_its_lock_is_refused_and_can_be_sent_again(production):
    player = production.serve("--no-worker").player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    with psycopg.connect(production.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM games_game FOR UPDATE")
        assert player.http.post(f"/games/{game['id']}/moves", json=FIVE).status_code == 503
    assert player.move(game, FIVE)["version"] == 1


def test_a_move_does_not_queue_behind_a_burst_of_logins(embedded):
    embedded.env["SHITHEAD_WEB_THREADS"] = "1"
    player = embedded.serve("--no-worker").player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    wrong = {"username": "nobody", "password": "not the password"}
    with ThreadPoolExecutor(16) as callers:
        logins = [callers.submit(player.http.post, "/auth/login", json=wrong) for _ in range(16)]
        wait(logins, return_when=FIRST_COMPLETED)
        assert player.move(game, FIVE)["version"] == 1
        assert sum(not login.done() for login in logins) > 2


@pytest.mark.parametrize("pool", [2, 20])
def test_a_busy_web_process_shares_its_connections_and_gives_them_back(production, pool):
    production.env |= {"SHITHEAD_DATABASE_CONNECTIONS": str(pool), "SHITHEAD_METRICS_TOKEN": "t"}
    player = production.serve("--no-worker").player()
    with ThreadPoolExecutor(24) as callers:
        statuses = set(callers.map(lambda _: player.http.get("/me").status_code, range(600)))
    assert statuses == {200}

    def scrape():
        bearer = {"Authorization": "Bearer t"}
        return player.http.get(f"{production.url}/metrics", headers=bearer).text

    idle = re.compile(r"^palace_database_connections_in_use\S* 0.0$", re.MULTILINE)
    wait_for(lambda: idle.search(scrape()), "the connections")
    assert re.search(r'palace_request_seconds_count\S*route="/api/v1/me"\S* 600.0', scrape())


def test_a_read_only_database_counts_as_away(production):
    player = production.serve("--no-worker").player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    with psycopg.connect(production.env["DATABASE_URL"], autocommit=True) as admin:
        name = admin.info.dbname
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        assert player.http.post(f"/games/{game['id']}/moves", json=FIVE).status_code == 503
        assert httpx.get(f"{production.url}/healthz", trust_env=False).status_code == 503
        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    wait_for(lambda: player.http.get("/me").is_success, "the database", every=0.5)
    assert player.move(game, FIVE)["version"] == 1


def test_no_request_meets_a_connection_that_a_restart_of_postgresql_closed(production, postgres):
    player = production.serve("--no-worker").player()
    postgres.stop()
    postgres.start()
    assert player.http.get("/me").status_code == 200
