"""One user at their worst, beside a bystander: `uv run python -m benchmarks.bystander [ROW...]`.

The bystander moves, logs in and asks for analyses all the while, on web, worker and beat with
PostgreSQL and Redis. The rate limits are on, so the other user stays within them. It ends
with status 1 if a 95th percentile passes MAX_SLOWDOWN times the idle one, or memory MAX_WEB_MB.
"""

import json
import multiprocessing
import socket
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count
from urllib.parse import urlsplit

import httpx

from benchmarks.rig import copy_game, production, resident_mb
from tests.games.replays.records import fixture, long_record
from tests.system.player import Player
from tests.system.process import wait_for

SECONDS = 30
MAX_SLOWDOWN, MAX_WEB_MB = 3, 250
MOVE_EVERY, LOGIN_EVERY, ANALYSIS_EVERY = 0.1, 0.75, 10
PASSWORD = "a long password"
METRICS_TOKEN = "a token for the benchmark alone"
POSITION = {"seats": [{"hand": ["3C", "5C", "7C", "9C"]}, {"hand": ["4D", "6D", "8D", "JD"]}]}
CARDS = ["3C", "4D", "5C", "6D", "7C", "8D"]


def at_once(threads, work):
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, range(threads)))


def send_record(user, record):
    return user.http.post("/replays", content=record, timeout=120).raise_for_status().json()


# Each row prepares, yields, and then does its worst for as long as `going()`.


def idle(user, record, going):
    yield


def frames(user, record, going):
    path = f"/games/{send_record(user, record)['id']}/frames?limit=1000&reveal=true"
    yield

    def read(_):
        while going():
            user.http.get(path).raise_for_status()

    at_once(4, read)


def renames(user, record, going):
    for _ in range(300):
        user.create(players=2)
    yield
    for number in count():
        if not going():
            return
        at_once(8, lambda n, number=number: user.call("PATCH", "/me", {"name": f"A {number} {n}"}))
        time.sleep(3)


def imports(user, record, going):
    yield
    at_once(30, lambda _: send_record(user, record))


def hard_bots(user, record, going):
    yield
    games = [user.create(bots=["hard"]) for _ in range(100)]
    for game in games:
        user.call("PUT", f"/games/{game['id']}/autopilot", {"mode": "full"})
    while going():
        time.sleep(0.2)
    for game in games:
        user.move(game, {"type": "resign"})


def analyses(user, record, going):
    games = [user.call("POST", "/replays", fixture()) for _ in range(20)]
    yield
    while going():
        for game in games:
            user.call("GET", f"/games/{game['id']}/analysis?seat=0")
        time.sleep(2)


def unread(user, record, going):
    path = f"/api/v1/games/{send_record(user, record)['id']}/frames?limit=1000&reveal=true"
    token, address = user.http.headers["Authorization"], urlsplit(str(user.http.base_url))
    request = f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: {token}\r\n\r\n".encode()
    yield
    with ExitStack() as held:
        while going():
            connection = held.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.connect((address.hostname, address.port))
            connection.sendall(3 * request)
            time.sleep(0.3)


def deletion(user, record, going):
    for _ in range(200):
        user.call("POST", "/replays", fixture())
    yield
    user.http.delete("/me").raise_for_status()


ROWS = [idle, frames, renames, imports, hard_bots, analyses, unread, deletion]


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
        self.players = [service.player(), service.player()]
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


def memory(service):
    while True:
        yield resident_mb(service.web.child.pid)
        time.sleep(0.2)


def measure(row, service, bystander, record):
    context = multiprocessing.get_context("spawn")
    ready, done = context.Event(), context.Event()
    other = context.Process(target=misbehave, args=(row, service.url, record, ready, done))
    other.start()
    assert ready.wait(300), "The other user did not get ready."
    until = time.monotonic() + SECONDS
    meters = [bystander.moves(), bystander.logins(), bystander.analyses(), memory(service)]

    def read(number):
        values = []
        while time.monotonic() < until:
            values.append(next(meters[number]))
        return values

    moves, logins, waits, sizes = at_once(len(meters), read)
    done.set()
    other.join()
    assert other.exitcode == 0, "The other user was refused."
    move, login = (1000 * statistics.quantiles(each, n=20)[-1] for each in (moves, logins))
    return move, login, max(waits), max(sizes)


def main(names):
    record = json.dumps(long_record(5000)).encode()
    with production(SHITHEAD_RATE_LIMITS="on", SHITHEAD_METRICS_TOKEN=METRICS_TOKEN) as service:
        bystander = Bystander(service.start())
        stored = bystander.players[0].create(bots=["hard"])
        bystander.players[0].move(stored, {"type": "resign"})
        copy_game(service, stored["id"], 100_000, label="stored")
        wait_for(lambda: "kernel is ready" in service.worker.output, "the kernel", seconds=600)
        print("row        move p95        login p95       analysis  web")
        missed = []
        for row in ROWS:
            if row is idle or not names or row.__name__ in names:
                move, login, wait, size = measure(row, service, bystander, record)
                if row is idle:
                    idle_move, idle_login = move, login
                print(
                    f"{row.__name__:<10} {move:4.0f} ms {move / idle_move:4.1f}x   "
                    f"{login:5.0f} ms {login / idle_login:4.1f}x   {wait:5.1f} s  {size:4.0f} MB",
                    flush=True,
                )
                if max(move / idle_move, login / idle_login) > MAX_SLOWDOWN or size > MAX_WEB_MB:
                    missed.append(row.__name__)
        print(*bystander.fallbacks(), sep="\n")
    if missed:
        sys.exit(f"Past a limit: {', '.join(missed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
