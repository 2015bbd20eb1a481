import math
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from config.lib.data_folder import kernel_dir
from games.bots import LEVELS, SLOW_LEVELS, hard, loading
from games.bots.arena import BASELINE, Host, Rate, Result, is_built_in, play_deal, rate
from games.commands.strategy import load
from games.engine.cards import Card
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

RANDOM = "random"
_POSITIVE = click.IntRange(min=1)


def _check_levels(
    ctx: click.Context, param: click.Parameter, levels: Sequence[str]
) -> Sequence[str]:
    for level in levels:
        if not is_built_in(level) and not Path(level).is_file():
            known = ", ".join([*LEVELS, BASELINE])
            raise click.BadParameter(f"{level!r} is not one of {known}, and no file has that name.")
    return levels


@click.command(context_settings={"show_default": True})
@click.argument("levels", nargs=-1, required=True, callback=_check_levels)
@click.option(
    "--rule-set",
    type=click.Choice([*RULE_SETS, RANDOM]),
    default="classic",
    help=f"With {RANDOM}, each deal draws new house rules.",
)
@click.option("--games", type=_POSITIVE, default=1000, help="Rounded up to whole deals.")
@click.option("--seed", default=0, help="The same seed gives the same figures.")
@click.option("--playouts", type=_POSITIVE, default=hard.PLAYOUTS, help="For each move by hard.")
@click.option("--jobs", type=_POSITIVE, help="Processes to play in.  [default: one for each core]")
def arena(
    levels: Sequence[str], rule_set: str, games: int, seed: int, playouts: int, jobs: int | None
) -> None:
    """Play bots against each other, and print their win and loss rates.

    For each seat, name a strategy's file or a level: easy, normal, medium, hard or baseline, as in
    `shithead arena mine.py hard`. Every deal is played from every seat.
    """
    if not MIN_PLAYERS <= len(levels) <= MAX_PLAYERS:
        raise click.UsageError(f"Name {MIN_PLAYERS} to {MAX_PLAYERS} levels, one for each seat.")
    cache_dir = kernel_dir() if set(levels) & set(SLOW_LEVELS) else None
    if cache_dir and not loading.is_installed():
        raise click.ClickException(f"Medium and hard bots cannot play. {loading.NOT_INSTALLED}")
    files = [level for level in levels if not is_built_in(level)]
    _prepare(cache_dir, files)  # Compile once here, rather than in every process.
    if cache_dir and not loading.is_ready():
        raise click.ClickException("Medium and hard bots cannot play: their kernel did not load.")

    rules = None if rule_set == RANDOM else house_rules(rule_set, len(levels))
    play = partial(play_deal, rules, levels, playouts, seed)
    if files:
        play = partial(play, new_host=partial(_host, rule_set))
    count = math.ceil(games / len(levels))
    pool = ProcessPoolExecutor(
        min(jobs or os.cpu_count() or 1, count), initializer=_prepare, initargs=(cache_dir, files)
    )
    try:
        played = pool.map(play, range(count))
        with click.progressbar(played, count, label="Playing", file=sys.stderr) as progress:
            deals = list(progress)
    finally:
        pool.shutdown(cancel_futures=True)
    click.echo("\n".join(_report(rule_set, levels, deals)))


def _prepare(cache_dir: Path | None, files: list[str]) -> None:
    if files:
        from config.lib.startup import set_up_django

        set_up_django()  # Their views come from the API's own code, which needs no database.
    for file in files:
        load(file)
    if cache_dir:
        loading.warm_up(cache_dir)


def _host(rule_set: str, rules: Rules, deck: list[Card], seated: Sequence[str], seed: str) -> Host:
    from games.commands.offline_table import OfflineTable  # It needs Django to be set up.

    return OfflineTable("classic" if rule_set == RANDOM else rule_set, rules, deck, seated, seed)


def _report(rule_set: str, levels: Sequence[str], deals: list[list[Result]]) -> Iterator[str]:
    games = [game for deal in deals for game in deal]
    stalemates = sum(game.stalemate for game in games)
    yield f"{rule_set}: {len(games)} games of {len(deals)} deals, {stalemates} ended in stalemate"
    width = max(10, *(len(level) + 2 for level in levels))
    yield f"{'level':{width}}{'first (95% interval)':26}last (95% interval)"
    for entrant, level in enumerate(levels):
        first, last = (_percent(rate(deals, entrant, place)) for place in (1, len(levels)))
        yield f"{level:{width}}{first:26}{last}"


def _percent(share: Rate) -> str:
    return f"{share.mean:5.1%} ({share.low:.1%} to {share.high:.1%})"
