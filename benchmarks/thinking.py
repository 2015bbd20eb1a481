"""How long a person's move takes while hard bots think: `uv run python -m benchmarks.thinking`.

Embedded. Four tables of hard bots play at pace 0, so four turns are always being thought about or
waiting for a thread. A sample is one POST of a move at another table. The kernel compiles first.
"""

import statistics
import tempfile
import time

from tests.system.deployments import Deployment
from tests.system.process import wait_for

TABLES = 4
SAMPLES = 200
PAUSE = 0.03
POSITION = {"seats": [{"hand": ["5H"]}, {"hand": ["9S"]}]}


def bots_only(player):
    game = player.create(bots=["hard"] * 3)
    return player.move(game, {"type": "resign"})


def sample(player):
    game = player.create(bots=["normal"], position=POSITION)
    time.sleep(PAUSE)
    started = time.perf_counter()
    player.move(game, game["legal_moves"][0])
    return (time.perf_counter() - started) * 1000


def measure(name, player, tables):
    games = [bots_only(player) for _ in range(tables)]
    times, bot_moves = [], 0
    for count in range(SAMPLES):
        times.append(sample(player))
        for number, game in enumerate(games if count % 5 == 0 else ()):
            view = player.view(game)
            bot_moves += view["version"] - game["version"]
            games[number] = bots_only(player) if view["status"] == "finished" else view
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"{name:<14} median {median:.0f} ms, 95th percentile {p95:.0f} ms, "
        f"{SAMPLES} moves, {bot_moves} moves by hard bots"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Deployment(folder) as deployment:
        player = deployment.start().player()
        measure("idle", player, 0)
        started = time.perf_counter()
        player.create(bots=["hard"], players=3)
        measure("compiling", player, 0)
        wait_for(lambda: "kernel is ready" in deployment.web.output, "the kernel", seconds=600)
        print(f"The kernel was ready within {time.perf_counter() - started:.0f} s")
        measure("four hard bots", player, TABLES)
