"""How long a scrubber waits for a whole game: `uv run python -m benchmarks.frames`.

A sample follows every page of `frames?reveal=true` from an embedded server, and parses each.
The games are two-player ones on two packs, drawn out to the length named.
"""

import statistics
import tempfile
import time

import orjson

from tests.games.replays.records import long_record
from tests.system.deployments import Deployment

SAMPLES = 9
SHORT, LONG = 300, 3000


def load(player, game):
    path, frames = f"/games/{game['id']}/frames?reveal=true", 0
    started = time.perf_counter()
    while path:
        page = orjson.loads(player.http.get(path).raise_for_status().content)
        path, frames = page["next"], frames + len(page["results"])
    assert frames == game["version"] + 1
    return (time.perf_counter() - started) * 1000


def measure(player):
    records = {moves: long_record(moves) for moves in (SHORT, LONG)}
    times = {moves: [] for moves in records}
    for _ in range(SAMPLES):  # In turn, so that drift in the machine hits both alike.
        for moves, record in records.items():
            # A new game for each sample, so that none gains from the one before.
            times[moves].append(load(player, player.call("POST", "/replays", record)))
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Deployment(folder) as deployment:
        times = measure(deployment.start().player())
    medians = {moves: statistics.median(taken) for moves, taken in times.items()}
    for moves, median in medians.items():
        print(f"{moves:>5} moves: median {median:.0f} ms, slowest {max(times[moves]):.0f} ms")
    print(
        f"{LONG // SHORT} times the moves cost {medians[LONG] / medians[SHORT]:.1f} times as much"
    )
