"""One user at their worst, beside a bystander: `uv run python -m benchmarks.bystander [ROW...]`.

The bystander moves, logs in, plays a bot, lets turns time out and asks for analyses all the while,
on web, worker and beat with PostgreSQL and Redis. The rate limits are on, so the other user stays
within them. It ends with status 1 if a figure passes MAX_SLOWDOWN times the idle one, or if the web
process passes MAX_WEB_MB, or if it or the worker grows by MAX_GROWTH_MB in a row's second half.
"""

import json
import multiprocessing
import statistics
import sys
import time
from collections import deque
from contextlib import closing, suppress
from datetime import datetime
from typing import NamedTuple

import httpx

from benchmarks import bot_latency
from benchmarks.abuses import ROWS, at_once, idle
from benchmarks.rig import copy_game, production, resident_mb
from tests.games.replays.records import fixture, long_record
from tests.system.player import Player
from tests.system.process import wait_for

SECONDS = 30
MAX_SLOWDOWN, MAX_WEB_MB, MAX_GROWTH_MB = 3, 250, 20
MOVE_EVERY, LOGIN_EVERY, BOT_EVERY, TIME_OUT_EVERY, ANALYSIS_EVERY = 0.1, 0.75, 0.4, 1.5, 10
# With no load a time-out is up to one sweep late, by the chance of when beat started.
SWEEP_MS = 1000
PASSWORD = "a long password"
METRICS_TOKEN = "a token for the benchmark alone"
POSITION = {"seats": [{"hand": ["3C", "5C", "7C", "9C"]}, {"hand": ["4D", "6D", "8D", "JD"]}]}
CARDS = ["3C", "4D", "5C", "6D", "7C", "8D"]


class Waits(NamedTuple):
    """In milliseconds. The time-out's lateness is the worst, and the others 95th percentiles."""

    move: float
    login: float
    bot: float
    time_out: float


def misbehave(row, url, record, ready, done):
    """In a process of its own, so that it takes no time from the bystander's client."""
    with closing(Player(url)) as user:
        steps = row(user, record, lambda: not done.is_set())
        next(steps)
        ready.set()
        with suppress(StopIteration):
            next(steps)


def timed(call, *arguments):
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


class Bystander:
    def __init__(self, service):
        self.service = service
        self.players = [service.player(), service.player()]
        self.against_bots, self.absent = service.player(), service.player()
        self.anonymous = service.enter_context(
            httpx.Client(base_url=service.url, timeout=60, trust_env=False)
        )
        self.login = {"username": "bystander", "password": PASSWORD}
        self.anonymous.post("/api/v1/auth/register", json=self.login).raise_for_status()

    def moves(self):
        while True:
            game = self.players[0].create(position=POSITION)
            self.players[1].call("POST", "/games/join", {"code": game["invite_code"]})
            for version, card in enumerate(CARDS):
                move = {"type": "play", "cards": [card], "version": version}
                yield timed(self.players[version % 2].move, game, move)
                time.sleep(MOVE_EVERY)
            self.players[0].move(game, {"type": "resign"})

    def logins(self):
        def log_in():
            self.anonymous.post("/api/v1/auth/login", json=self.login).raise_for_status()

        while True:
            yield timed(log_in)
            time.sleep(LOGIN_EVERY)

    def bots(self):
        while True:
            yield bot_latency.sample(self.against_bots) / 1000
            time.sleep(BOT_EVERY)

    def time_outs(self):
        games = deque()
        while True:
            games.append(self.absent.create(bots=["easy"], position=POSITION, turn_seconds=5))
            time.sleep(TIME_OUT_EVERY)
            while games and self.absent.view(games[0])["version"]:
                game = games.popleft()
                self.absent.move(game, {"type": "resign"})
                # The API gives times in whole seconds.
                [(at,)] = self.service.query(
                    "SELECT at FROM games_move "
                    f"WHERE game_id = '{game['id']}' AND version = 1 AND source = 'timeout'"
                )
                yield (at - datetime.fromisoformat(game["deadline"])).total_seconds()

    def analyses(self):
        def wait_for_one(path):
            wait_for(lambda: self.players[0].call("GET", path).get("decisions"), "it", every=0.1)

        while True:
            time.sleep(ANALYSIS_EVERY / 2)
            game = self.players[0].call("POST", "/replays", fixture())
            yield timed(wait_for_one, f"/games/{game['id']}/analysis?seat=0")
            time.sleep(ANALYSIS_EVERY / 2)

    def fallbacks(self):
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        lines = self.anonymous.get("/metrics", headers=headers).text.splitlines()
        wanted = ("palace_bot_fallbacks_total", "palace_moves_total")
        return [line for line in lines if line.startswith(wanted) and '"player"' not in line]


def memory(process):
    while True:
        yield resident_mb(process.child.pid)
        time.sleep(0.2)


def growth(sizes):
    return max(sizes) - max(sizes[: len(sizes) // 2])


def measure(row, service, bystander, record):
    context = multiprocessing.get_context("spawn")
    ready, done = context.Event(), context.Event()
    other = context.Process(target=misbehave, args=(row, service.url, record, ready, done))
    other.start()
    assert ready.wait(900), "The other user did not get ready."
    until = time.monotonic() + SECONDS
    meters = [bystander.moves(), bystander.logins(), bystander.bots(), bystander.time_outs()]
    meters += [bystander.analyses(), memory(service.web), memory(service.worker)]

    def read(number):
        values = []
        while time.monotonic() < until:
            values.append(next(meters[number]))
        return values

    *usual, time_outs, analyses, web, worker = at_once(len(meters), read)
    done.set()
    other.join()
    assert other.exitcode == 0, "The other user was refused."
    # Games that play on by themselves would disturb the next row.
    service.execute(
        "UPDATE games_game SET version = version + 1, revision = revision + 1, due_at = NULL "
        "WHERE players = 9",
    )
    percentiles = (
        1000 * statistics.quantiles(each, n=20, method="inclusive")[-1] for each in usual
    )
    return Waits(*percentiles, 1000 * max(time_outs)), max(analyses), web, worker


def main(names):
    record = json.dumps(long_record(5000)).encode()
    with production(SHITHEAD_RATE_LIMITS="on", SHITHEAD_METRICS_TOKEN=METRICS_TOKEN) as service:
        bystander = Bystander(service.start())
        stored = bystander.players[0].create(bots=["hard"])
        bystander.players[0].move(stored, {"type": "resign"})
        copy_game(service, stored["id"], 100_000, label="stored")
        wait_for(lambda: "kernel is ready" in service.worker.output, "the kernel", seconds=600)
        print(f"{'row':<14}", *(f"{name:>14}" for name in Waits._fields), "analysis    web  worker")
        missed = []
        for row in ROWS:
            if row is idle or not names or row.__name__ in names:
                waits, analysis, web, worker = measure(row, service, bystander, record)
                if row is idle:
                    quiet = waits._replace(time_out=max(waits.time_out, SWEEP_MS))
                ratios = [wait / usual for wait, usual in zip(waits, quiet, strict=True)]
                print(
                    f"{row.__name__:<14}",
                    *(
                        f"{ms:5.0f} ms {ratio:4.1f}x"
                        for ms, ratio in zip(waits, ratios, strict=True)
                    ),
                    f"{analysis:6.1f} s {max(web):3.0f} MB  {max(worker):3.0f} MB",
                    flush=True,
                )
                grew = max(growth(web), growth(worker)) > MAX_GROWTH_MB
                if max(ratios) > MAX_SLOWDOWN or max(web) > MAX_WEB_MB or grew:
                    missed.append(row.__name__)
        print(*bystander.fallbacks(), sep="\n")
    if missed:
        sys.exit(f"Past a limit: {', '.join(missed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
