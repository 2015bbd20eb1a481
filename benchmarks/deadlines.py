"""Many deadlines that fall due at once: `uv run python -m benchmarks.deadlines`.

One web process, one worker and beat. Meanwhile, people at 16 four-seat tables move about every
half second. The status is 1 unless every deadline was handled exactly once.
"""

import asyncio
import time

import click

from benchmarks import rig
from games.commands.load import Tally, percentiles, play_for

POSITION = {"seats": [{"hand": ["5H", "6C", "KD"]}, {"hand": ["9S", "JD", "AC"]}]}
MARK = 77_777  # The `turn_seconds` that tells these games from the people's.
THINK_SECONDS = 0.5
PATIENCE_SECONDS = 600


def fill(service, count):
    host, other = service.player(), service.player()
    game = host.create(position=POSITION, turn_seconds=MARK, pauses=False)
    other.call("POST", "/games/join", {"code": game["invite_code"]})
    rig.copy_game(service, game["id"], count - 1, label="waiting")
    service.execute("VACUUM ANALYZE")


def unhandled(service):
    where = f"turn_seconds = {MARK} AND version = 0"
    return service.query(f"SELECT count(*) FROM games_game WHERE {where}")[0][0]


def let_deadlines_pass(service):
    """Gives the seconds until none is left."""
    due = "deadline = now(), due_at = now()"
    service.execute(f"UPDATE games_game SET {due} WHERE turn_seconds = {MARK}")
    started = time.monotonic()
    while unhandled(service) and time.monotonic() < started + PATIENCE_SECONDS:
        time.sleep(0.5)
    return time.monotonic() - started


async def measure(service):
    async with rig.tables(service, 16) as tables:
        await asyncio.gather(*(table.deal() for table in tables))
        calm, busy = await play_for(tables, 3, THINK_SECONDS), Tally()
        backlog = asyncio.create_task(asyncio.to_thread(let_deadlines_pass, service))
        await asyncio.gather(
            *(table.play(busy, lambda: not backlog.done(), THINK_SECONDS) for table in tables)
        )
    return calm, busy, backlog.result()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--count", type=click.IntRange(2, 100_000), default=10_000)
def main(count):
    with rig.production() as service:
        fill(service.start(), count)
        calm, busy, seconds = asyncio.run(measure(service))
        time.sleep(2)  # For a doubled task to show.
        [(once,)] = service.query(
            f"SELECT count(*) FROM games_game AS game WHERE turn_seconds = {MARK} AND ARRAY("
            "SELECT source::text FROM games_move WHERE game_id = game.id) = ARRAY['timeout']"
        )
    print(f"{once:,} of {count:,} handled exactly once, in {seconds:.1f} s")
    print(f"people's moves before     {percentiles(calm.answered)}")
    print(f"people's moves meanwhile  {percentiles(busy.answered)}, from {busy.moves}")
    print(f"errors                    {dict(calm.errors + busy.errors) or 0}")
    raise SystemExit(once != count)


if __name__ == "__main__":
    main()
