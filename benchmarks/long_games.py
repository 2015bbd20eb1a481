"""Move 500 against move 10: `uv run python -m benchmarks.long_games`.

Server CPU over all processes, for moves 491 to 510 of some games and 1 to 20 of as many others.
The two sets take turns, one move at a time, so that drift in the machine hits both alike.
"""

import asyncio

import click

from benchmarks import rig
from games.commands.load import Tally, percentiles


def dawdle(view):
    """Pass cards round the table, with just enough real play to stave off a stalemate."""
    first, last = view["legal_moves"][0], view["legal_moves"][-1]
    stalling = view["version"] % 150 > 15 and len(view["pile"]) >= 2
    return last if stalling and last["type"] == "pick_up" else first


async def bring_to(table, version):
    for _ in range(10):
        await table.deal()
        while table.playing and table.view["version"] < version:
            await table.move(Tally())
        if table.playing:
            return
    raise click.ClickException(f"No game lasted {version} moves.")


async def measure(service, games, move):
    async with (
        rig.tables(service, games, choose=dawdle) as young,
        rig.tables(service, games, choose=dawdle) as old,
    ):
        await asyncio.gather(*(bring_to(table, move - 10) for table in old))
        await asyncio.gather(*(table.deal() for table in young))
        sets = {10: young, move: old}
        tallies, spent = {at: Tally() for at in sets}, dict.fromkeys(sets, 0)
        for at in [10, move, move, 10] * 10:
            before = sum(rig.cpu_ms(service).values())
            await asyncio.gather(*(table.move(tallies[at]) for table in sets[at] if table.playing))
            spent[at] += sum(rig.cpu_ms(service).values()) - before
    each = {at: spent[at] / tally.moves for at, tally in tallies.items()}
    for at, tally in tallies.items():
        print(f"move {at:<4} {each[at]:.2f} ms of CPU; {percentiles(tally.answered)}")
    print(f"ratio     {each[move] / each[10]:.2f}, from {tallies[move].moves} moves each")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1, 64), default=24)
@click.option("--move", type=click.IntRange(20, 600), default=500)
def main(games, move):
    with rig.production() as service:
        asyncio.run(measure(service.start(), games, move))


if __name__ == "__main__":
    main()
