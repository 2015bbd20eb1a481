"""Moves and streams while Redis is away: `uv run python -m benchmarks.outage`.

For each fault, two people move in turn on one web process and a stream on another follows them.
That goes on for longer than a process skips Redis after a failure, so it includes a second try.
"""

import tempfile
import time

from config.lib.redis import REST_SECONDS
from tests.system.deployments import Deployment, url_of
from tests.system.services import Postgres, Redis
from tests.system.streams import Stream

POSITION = {"seats": [{"hand": ["3C", "5C", "7C", "9C"]}, {"hand": ["4D", "6D", "8D", "JD"]}]}
CARDS = ["3C", "4D", "5C", "6D", "7C", "8D"]
PAUSE_SECONDS = 1.5 * REST_SECONDS / len(CARDS)


def measure(name, fault, players, far):
    game = players[0].create(position=POSITION)
    players[1].call("POST", "/games/join", {"code": game["invite_code"]})
    answers, arrivals = [], []
    with Stream(players[0], game, url=far) as stream:
        next(stream)
        fault()
        for version, card in enumerate(CARDS):
            started = time.perf_counter()
            players[version % 2].move(game, {"type": "play", "cards": [card], "version": version})
            answers.append(time.perf_counter() - started)
            assert next(stream).data["version"] == version + 1
            arrivals.append(time.perf_counter() - started)
            time.sleep(PAUSE_SECONDS)
    print(
        f"Redis {name:<8} slowest of {len(CARDS)} moves: answered in {1000 * max(answers):.0f} ms, "
        f"streamed in {1000 * max(arrivals):.0f} ms"
    )


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Deployment(folder, **urls) as site:
            far = url_of(site.serve("--no-worker").spawn("serve", "--port", 0, "--no-worker"))
            players = [site.player(), site.player()]
            measure("stopped", redis.stop, players, far)
            redis.start()
            time.sleep(REST_SECONDS + 3)  # Until both processes trust it again.
            measure("hung", redis.hang, players, far)
            redis.resume()
