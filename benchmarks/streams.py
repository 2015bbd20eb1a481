"""What idle streams cost one web process: `uv run python -m benchmarks.streams [STREAMS]`.

It runs on PostgreSQL and Redis, and reads memory from /proc, so it needs Linux. Four in five
streams watch a dealt game, four to a game, and the rest are `/me/stream`. Moves go to a second web
process. Their delay runs from the time stored with the move, which is taken before its commit.
"""

import re
import secrets
import socket
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx

from config.server.listening import allow_many_connections
from tests.system.deployments import Deployment, url_of
from tests.system.services import Postgres, Redis
from tests.system.streams import Stream

GAMES_A_USER = 10
STREAMS_A_USER = 5 * GAMES_A_USER
REQUESTS = 300
MOVES = 100
SAMPLES = 5
METRICS_TOKEN = secrets.token_hex(16)
FIVE = {"type": "play", "cards": ["5H"], "version": 0}
POSITION = {"seats": [{"hand": ["5H", "KC"]}, {"hand": ["9S", "4D"]}]}


def plan_streams(player):
    """One user's streams, as requests."""
    games = [player.create(bots=["easy"] * 3) for _ in range(GAMES_A_USER)]
    paths = [f"/games/{game['id']}/stream" for game in games] * 4 + ["/me/stream"] * GAMES_A_USER
    headers = f"Host: localhost\r\nAuthorization: {player.http.headers['Authorization']}"
    return [f"GET /api/v1{path} HTTP/1.1\r\n{headers}\r\n\r\n".encode() for path in paths]


def open_stream(url, request):
    connection = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), timeout=60)
    connection.sendall(request)
    answer = connection.recv(65536)
    assert answer.startswith(b"HTTP/1.1 200"), answer
    return connection


def is_open(connection):
    connection.setblocking(False)
    try:
        while received := connection.recv(65536):
            if received.endswith(b"\r\n0\r\n\r\n"):
                break
    except BlockingIOError:
        return True
    return False


def kilobytes(process):
    return int(
        re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.child.pid}/status").read_text())[1]
    )


def connections_held(web):
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    metrics = httpx.get(f"{url_of(web)}/metrics", headers=headers, trust_env=False).text
    gauge = rf'palace_database_connections_in_use{{process=".*:{web.child.pid}"}} (\d+)'
    return int(re.search(gauge, metrics)[1])


def rest_milliseconds(player, game):
    times = []
    for _ in range(REQUESTS):
        started = time.perf_counter()
        player.view(game)
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def delay_milliseconds(deployment, player, url):
    game = player.create(bots=["easy"], position=POSITION)
    with Stream(player, game, url=url) as stream:
        next(stream)
        time.sleep(0.02)  # Or the check of a new stream might find the move before its message.
        player.move(game, FIVE)
        next(stream)
        arrived = time.time()
    [(made,)] = deployment.query(f"SELECT at FROM games_move WHERE game_id = '{game['id']}'")
    return 1000 * (arrived - made.timestamp())


def measure(deployment, count):
    deployment.serve("--no-worker")
    mover = deployment.player()
    users = [deployment.player() for _ in range(-(-count // STREAMS_A_USER))]
    web = deployment.spawn("serve", "--port", 0, "--no-worker")
    with ThreadPoolExecutor(4) as threads, ExitStack() as stack:
        requests = [request for plan in threads.map(plan_streams, users) for request in plan]
        url = deployment.url = url_of(web)
        reader = deployment.player()
        game = reader.create(bots=["easy"] * 3)
        delay_milliseconds(deployment, mover, url)  # Warms the process up.
        rest_before, memory_before = rest_milliseconds(reader, game), kilobytes(web)

        opened = threads.map(lambda request: open_stream(url, request), requests[:count])
        streams = [stack.enter_context(connection) for connection in opened]
        held = []
        for _ in range(SAMPLES):  # Several, as the check at each heartbeat borrows one.
            time.sleep(1)
            held.append(connections_held(web))
        memory = kilobytes(web) - memory_before
        rest = rest_milliseconds(reader, game)
        delays = [delay_milliseconds(deployment, mover, url) for _ in range(MOVES)]
        still_open = sum(map(is_open, streams))
        started = time.perf_counter()
        web.stop()
        stopping = time.perf_counter() - started

    print(f"streams open           {still_open} of {count}")
    print(f"memory                 {memory / count:.1f} KB a stream")
    print(f"database connections   {held} in use, a second apart")
    print(f"GET /games/{{id}}        median {rest_before:.2f} ms without, {rest:.2f} ms with them")
    median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"commit to watcher      median {median:.1f} ms, 95th percentile {p95:.1f} ms")
    print(f"SIGTERM to exit        {stopping:.1f} s")


if __name__ == "__main__":
    allow_many_connections()
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Deployment(folder, SHITHEAD_METRICS_TOKEN=METRICS_TOKEN, **urls) as production:
            measure(production, int(sys.argv[1]) if sys.argv[1:] else 5000)
