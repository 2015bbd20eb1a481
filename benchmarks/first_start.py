"""A hard bot on a new data folder: `uv run python -m benchmarks.first_start`.

Embedded, with nothing set. As soon as the server listens, a guest plays two-player classic games
against `hard`, one after another, always laying their lowest cards. They then ask for an analysis
of the first game.
"""

import tempfile
import time

import httpx

from tests.system.deployments import Deployment
from tests.system.process import wait_for

GAMES = 40
METRICS_TOKEN = "benchmark"


def lowest(view):
    """The plays are listed from the weakest rank up. This lays all the cards of the first."""
    first = view["legal_moves"][0]
    if first["type"] != "play":
        return first
    rank = first["cards"][0][0]
    plays = [it for it in view["legal_moves"] if it["type"] == "play" and it["cards"][0][0] == rank]
    return max(plays, key=lambda move: len(move["cards"]))


def play(player, game):
    while (view := player.wait_for_a_move(game))["status"] != "finished":
        player.move(view, lowest(view))
    return view


def fallbacks(server):
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    lines = httpx.get(f"{server.url}/metrics", headers=headers, trust_env=False).text.splitlines()
    return [line for line in lines if line.startswith("palace_bot_fallbacks_total")]


def measure(server):
    started = time.perf_counter()
    player = server.start().player()
    listening = time.perf_counter()
    print(f"The server listened after {listening - started:.1f} s")

    first = play(player, player.create(bots=["hard"]))
    print(f"The first game ended {time.perf_counter() - listening:.1f} s later")
    ends = [first, *(play(player, player.create(bots=["hard"])) for _ in range(GAMES - 1))]
    print(f"`hard` won {sum(end['loser'] == end['you'] for end in ends)} of {GAMES}")
    print(*fallbacks(server), sep="\n")

    asked, path = time.perf_counter(), f"/games/{first['id']}/analysis"
    wait_for(lambda: player.call("GET", path).get("decisions"), "the analysis")
    print(f"The first analysis took {time.perf_counter() - asked:.1f} s")


if __name__ == "__main__":
    settings = {"SHITHEAD_COMPILE_AHEAD": "on", "SHITHEAD_METRICS_TOKEN": METRICS_TOKEN}
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, **settings) as deployment:
        measure(deployment)
