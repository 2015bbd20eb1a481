"""Games go on while the parts of the service fail in turn. FAULT_ROUNDS=10 makes it long."""

import os
import resource
import sqlite3
import subprocess
import sys
import time
import uuid
from collections import Counter
from contextlib import closing, contextmanager

import httpx
import pytest

from tests.system.crowd import Crowd
from tests.system.process import wait_for

ROUNDS = int(os.environ.get("FAULT_ROUNDS", 1))
PLAYERS = min(6 * ROUNDS, 32)
DISK_BYTES = 2**26
# The pool waits three seconds for a connection, and a request may first wait for a thread.
PROMPT_SECONDS = 10


@contextmanager
def dead(process):
    process.kill()
    yield
    process.start()


@contextmanager
def hung(process):
    process.hang()
    try:
        yield
    finally:
        process.resume()


@pytest.fixture
def full_disk(embedded):
    """A small file system where the tests may mount one, and otherwise a limit on file size."""

    @contextmanager
    def filled():
        ballast = embedded.data / "ballast"
        with closing(sqlite3.connect(embedded.data / "db.sqlite3")) as reader:
            # A reader makes the log grow. Otherwise moves could reuse the space that packing frees.
            reader.executescript("BEGIN; SELECT count(*) FROM games_game")
            with pytest.raises(OSError, match="No space left"):
                ballast.write_bytes(bytes(DISK_BYTES))
            yield
            assert httpx.get(f"{embedded.url}/healthz", trust_env=False).status_code == 503
            ballast.unlink()

    @contextmanager
    def limited():
        pid = embedded.web.child.pid
        before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, before[1]))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)

    embedded.data.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_BYTES}", "tmpfs", embedded.data]
    if subprocess.run(mount, capture_output=True).returncode == 0:
        yield filled
        subprocess.run(["umount", "--lazy", embedded.data], check=True)
    else:
        yield limited


def assert_no_harm_done(deployment, crowd):
    unfinished = "SELECT id FROM games_game WHERE status != 'finished'"
    wait_for(lambda: not deployment.query(unfinished), "every game to end by itself", every=0.5)
    games = {uuid.UUID(str(game)) for (game,) in deployment.query("SELECT id FROM games_game")}
    assert games == crowd.games
    # A late move is acknowledged too if the clock had just made the very same one.
    acknowledged = Counter(crowd.acknowledged)
    by_the_clock = acknowledged & crowd.stored_moves("timeout")
    assert crowd.stored_moves("player") + by_the_clock == acknowledged
    assert crowd.slowest < PROMPT_SECONDS
    verified = deployment.run("verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    print(
        f"{len(games)} games, {len(crowd.acknowledged)} acknowledged moves "
        f"({by_the_clock.total()} made by the clock), "
        f"{crowd.refusals} refusals, the slowest answer in {crowd.slowest:.1f} s"
    )


def test_production_loses_no_move_whichever_part_fails(production, postgres, redis):
    with Crowd(production.start(), PLAYERS) as crowd:
        for _ in range(ROUNDS):
            crowd.wait_for_progress()
            refused = crowd.refusals
            crowd.crash_the_web_process("--no-worker")

            # Redis saves nothing, so it comes back empty.
            for fault in dead(production.worker), dead(production.beat), dead(redis), hung(redis):
                crowd.wait_for_progress()
                with fault:
                    time.sleep(2)

            crowd.wait_for_progress()
            redis.flush()
            crowd.wait_for_progress()
            assert crowd.refusals == refused, "Only PostgreSQL is needed to take a move."

            with dead(postgres):
                crowd.wait_for_refusals()
            crowd.wait_for_progress()
    assert_no_harm_done(production, crowd)


@pytest.mark.skipif(sys.platform != "linux", reason="Filling a disk needs Linux")
@pytest.mark.first_start
def test_the_embedded_server_loses_no_move_when_killed_or_out_of_disk(embedded, full_disk):
    with Crowd(embedded.start(), PLAYERS) as crowd:
        for _ in range(ROUNDS):
            crowd.wait_for_progress()
            crowd.crash_the_web_process()
            crowd.wait_for_progress()
            with full_disk():
                crowd.wait_for_refusals()
            crowd.wait_for_progress()
    assert_no_harm_done(embedded, crowd)
