"""How long a bot at pace 0 takes to answer: `uv run python -m benchmarks.bot_latency`.

A sample runs from sending a person's move until a GET shows the bot's move after it, so it
includes both requests and up to one 5 ms pause between polls.
"""

import statistics
import tempfile
import time

from tests.system.deployments import Deployment
from tests.system.process import wait_for
from tests.system.services import Postgres, Redis

SAMPLES = 200
WARM_UP = 10
POSITION = {"seats": [{"hand": ["5H", "KC", "KD"]}, {"hand": ["9S", "4D"]}]}


def sample(player):
    game = player.create(bots=["normal"], position=POSITION)
    started = time.perf_counter()
    player.move(game, {"type": "play", "cards": ["5H"], "version": 0})
    wait_for(lambda: player.view(game)["version"] >= 2, "the bot", every=0.005)
    elapsed = time.perf_counter() - started
    player.move(game, {"type": "resign"})
    return elapsed * 1000


def measure(name, **settings):
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, **settings) as deployment:
        player = deployment.start().player()
        times = [sample(player) for _ in range(WARM_UP + SAMPLES)][WARM_UP:]
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name:<11} median {median:.0f} ms, 95th percentile {p95:.0f} ms, {SAMPLES} moves")


if __name__ == "__main__":
    measure("embedded")
    with Postgres() as postgres, Redis() as redis:
        measure("production", DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
