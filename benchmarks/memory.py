"""Memory over many moves: `uv run python -m benchmarks.memory`. It takes several minutes.

People play at 16 four-seat tables with their streams open, and bots play on their own so that
the worker is busy too. Each line gives the resident megabytes after another tenth of the moves.
"""

import asyncio

import click

from benchmarks import rig
from games.commands.load import Tally

PEOPLES_MOVES_A_BOT_GAME = 500


def stored_moves(service):
    return service.query("SELECT coalesce(sum(version), 0) FROM games_game")[0][0]


async def measure(service, moves):
    ids = {name: pid for name, pid in rig.process_ids(service).items() if name != "postgres"}
    player = service.player()
    print(f"{'moves':>8}" + "".join(f"{name:>9}" for name in ids))
    async with rig.tables(service, 16) as tables:
        for tenth in range(1, 11):
            while stored_moves(service) < moves * tenth / 10:
                player.move(player.create(bots=["normal"] * 3), {"type": "resign"})
                await play(tables, min(PEOPLES_MOVES_A_BOT_GAME, moves / 10))
            sizes = "".join(f"{rig.resident_mb(pid):>9.1f}" for pid in ids.values())
            print(f"{stored_moves(service):>8}{sizes}", flush=True)


async def play(tables, moves):
    tally = Tally()
    await asyncio.gather(
        *(table.play(tally, lambda: tally.moves < moves and not tally.errors) for table in tables)
    )
    if tally.errors:
        raise click.ClickException(f"Errors: {dict(tally.errors)}")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--moves", type=click.IntRange(100, 10**6), default=100_000)
def main(moves):
    with rig.production(SHITHEAD_METRICS_TOKEN="benchmark") as service:
        asyncio.run(measure(service.start(), moves))


if __name__ == "__main__":
    main()
