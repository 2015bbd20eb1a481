"""A move, the inbox and the sweep, with many games and with few.

`uv run python -m benchmarks.stored_games` fills two databases by SQL. Nine games in ten are
finished and the rest are running, each with four seats and its last two moves. The two services
then take turns, with one request or sweep at a time.
The figures are medians of the time taken.
"""

import asyncio
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import click

from benchmarks import rig
from games.commands.load import Tally

SAMPLES = 20

# Run inside the service's own Django. No worker is running, so claimed games stay as they are.
TIME_THE_SWEEP = """
import json, time
from django.utils import timezone
from games.actions.sweep import sweep
from games.models import Game

def timed(due):
    Game.objects.filter(pk__in=due).update(due_at=timezone.now(), attempts=0)
    started = time.perf_counter()
    sweep()
    return time.perf_counter() - started

some = list(Game.objects.filter(status="playing").values_list("pk", flat=True)[:20])
idle, busy = [timed([]) for _ in range(200)], [timed(some) for _ in range(30)]
print(json.dumps({"sweep, idle": idle, "sweep, 20 due": busy}))
"""


async def play_templates(service):
    """The ids of a finished game and a running one."""
    async with rig.tables(service, 2) as (finished, running):
        await finished.deal()
        while finished.playing:
            await finished.move(Tally())
        await running.deal()
        for _ in range(10):
            await running.move(Tally())
        return finished.view["id"], running.view["id"]


def fill(service, games):
    finished, running = asyncio.run(play_templates(service.serve("--no-worker")))
    spread = {"last_moves": 2, "active_at": "now() - n * interval '1 minute'"}
    later = "now() + interval '1 hour' + n * interval '1 second'"
    rig.copy_game(service, finished, games - games // 10, label="finished", **spread)
    rig.copy_game(service, running, games // 10, label="running", due_at=later, **spread)
    service.execute("VACUUM ANALYZE")
    service.execute("CHECKPOINT")


async def sample(service, player, times):
    tally = Tally()
    async with rig.tables(service, 1) as [table]:
        await table.play(tally, lambda: tally.moves < SAMPLES and not tally.errors)
    assert not tally.errors, tally.errors
    times["move"] += tally.answered
    for _ in range(SAMPLES):
        started = time.perf_counter()
        player.call("GET", "/games")
        times["inbox of 20"].append(time.perf_counter() - started)


def with_twenty_games(service):
    player = service.player()
    for _ in range(20):
        player.create(bots=["easy"] * 3, pace_seconds=10)
    service.execute("UPDATE games_game SET due_at = NULL WHERE pace_seconds = 10")
    return player


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--few", type=click.IntRange(200, 10**6), default=2000)
@click.option("--many", type=click.IntRange(200, 10**6), default=200_000)
@click.option("--rounds", type=click.IntRange(1, 100), default=10)
def main(few, many, rounds):
    with rig.production() as small, rig.production() as large:
        services = (small, large)
        with ThreadPoolExecutor() as threads:
            list(threads.map(fill, services, (few, many)))
        players = [with_twenty_games(service) for service in services]
        times = [{"move": [], "inbox of 20": []} for _ in services]
        for _ in range(rounds):
            for each in zip(services, players, times, strict=True):
                asyncio.run(sample(*each))
        pairs = list(zip(services, times, strict=True))
        for service, taken in pairs + pairs[::-1]:
            result = service.run("manage", "shell", "--no-imports", "-c", TIME_THE_SWEEP)
            assert result.returncode == 0, result.stderr
            for name, seconds in json.loads(result.stdout).items():
                taken.setdefault(name, []).extend(seconds)
    print(f"{'games':<14}{few:>10,}{many:>10,}  ratio")
    for name in times[0]:
        less, more = (statistics.median(taken[name]) * 1000 for taken in times)
        print(f"{name:<14}{less:>7.2f} ms{more:>7.2f} ms  {more / less:.2f}")


if __name__ == "__main__":
    main()
