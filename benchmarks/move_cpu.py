"""Server CPU for a move, over all processes: `uv run python -m benchmarks.move_cpu`.

Four-seat games with every seat's stream open and no pause. A table moves again once all four have
seen its last move, and starts a new game when one ends; that cost is counted too. Rate limits,
request logs and metrics are on.

With --in-turn-with, another server's benchmark runs every other second, so that a machine whose
speed drifts is as fast for both. What this server uses while it waits is counted too.
"""

import asyncio
import os
import shlex
import signal
import subprocess
import time

import click

from benchmarks import rig
from games.commands.load import Tally, percentiles, play_for

WARM_UP_SECONDS = 5
MAX_TURNS = 120


async def play_in_turn_with(command, tables, think):
    tally = Tally()
    with subprocess.Popen(shlex.split(command), start_new_session=True) as other:
        try:
            for _ in range(MAX_TURNS):
                await asyncio.sleep(1)
                if other.poll() is not None:
                    break
                os.killpg(other.pid, signal.SIGSTOP)
                await play_for(tables, 1, think, tally)
                os.killpg(other.pid, signal.SIGCONT)
        finally:
            if other.poll() is None:
                os.killpg(other.pid, signal.SIGTERM)
                os.killpg(other.pid, signal.SIGCONT)
    if other.returncode or not tally.moves:
        raise click.ClickException(f"The other benchmark must end well, in 1 to {MAX_TURNS} turns.")
    return tally


async def measure(service, games, seconds, think, other):
    async with rig.tables(service, games) as tables:
        await play_for(tables, WARM_UP_SECONDS)
        await asyncio.sleep(0.25)
        before, own, started = rig.cpu_ms(service), time.process_time(), time.monotonic()
        if other:
            tally = await play_in_turn_with(other, tables, think)
        else:
            tally = await play_for(tables, seconds, think)
        elapsed, own = time.monotonic() - started, time.process_time() - own
        await asyncio.sleep(0.25)  # For work that trails the last move.
        each = {name: (ms - before[name]) / tally.moves for name, ms in rig.cpu_ms(service).items()}
    rate = "" if other else f", {tally.moves / elapsed:.0f} a second"
    print(f"{games} games, {tally.moves} moves{rate}")
    print(f"server CPU a move  {sum(each.values()):.2f} ms")
    print("  " + ", ".join(f"{name} {ms:.2f}" for name, ms in each.items()))
    print(f"client CPU a move  {own * 1000 / tally.moves:.2f} ms")
    print(f"answered           {percentiles(tally.answered)}")
    print(f"delivered          {percentiles(tally.delivered)}")
    print(f"errors             {dict(tally.errors) or 0}")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1, 64), default=16)
@click.option("--seconds", type=click.IntRange(1, 60), default=15)
@click.option("--think", type=click.FloatRange(0, 10), default=0.0, help="Mean seconds a move.")
@click.option(
    "--in-turn-with", "other", metavar="COMMAND", help="Play until it ends, not --seconds."
)
def main(games, seconds, think, other):
    with rig.production(SHITHEAD_RATE_LIMITS="on", SHITHEAD_METRICS_TOKEN="benchmark") as service:
        asyncio.run(measure(service.start(), games, seconds, think, other))


if __name__ == "__main__":
    main()
