"""Whether an analysis can be believed: `python -m benchmarks.analysis COMMAND`.

Games are seeded, on the real engine, and take the rule sets in turn. Every seat has the same level.
"""

import math
import random
import statistics
import time
from collections import defaultdict
from itertools import count, islice

import click
import platformdirs

from games.bots import LEVELS, hard, loading
from games.bots.analysis import DEALS, is_decision, review
from games.bots.arena import play_game, strategy_of
from games.bots.search import Search
from games.engine.deal import deal
from games.engine.rule_sets import RULE_SETS, house_rules

ENOUGH_GAMES_IN_A_TENTH = 30


def games(level, players, seed, playouts=hard.PLAYOUTS):
    """Yield each game's decisions, by all its seats, and the seat that came last."""
    for number in count():
        rng = random.Random(f"{seed}/{players}/{number}")
        rules = house_rules(list(RULE_SETS)[number % len(RULE_SETS)], players)
        decisions = []
        line_up = [noting(strategy_of(level, playouts), decisions)] * players
        deck = rng.sample(full := rules.full_deck(), len(full))
        end = play_game(deal(rules, players, deck), line_up, rng)
        yield decisions, end.places.index(players)


def noting(strategy, decisions):
    def choose(view, rng):
        move = strategy(view, rng)
        if move and is_decision(view, move):
            decisions.append((view, move))
        return move

    return choose


@click.group(help=__doc__, context_settings={"show_default": True})
def main():
    loading.warm_up(platformdirs.user_cache_path("shithead"))
    loading.wait_until_ready()


@main.command()
@click.option("--level", type=click.Choice(LEVELS), default="normal")
@click.option("--players", type=click.IntRange(2, 9), default=2)
@click.option("--games", "wanted", type=click.IntRange(1, 10**5), default=1000)
@click.option("--decisions", type=click.IntRange(1, 100), default=4, help="For a game, on average.")
@click.option("--deals", type=click.IntRange(8, DEALS), default=96, help="For each chance.")
@click.option("--playouts", type=click.IntRange(1), default=hard.PLAYOUTS, help="For hard's moves.")
@click.option("--seed", default=1)
def chances(level, players, wanted, decisions, deals, playouts, seed):
    """Chances against outcomes, in tenths. Every decision is as likely to be taken as any other."""
    rng, tenths = random.Random(seed), defaultdict(lambda: defaultdict(list))
    played = islice(games(level, players, seed, playouts), wanted)
    made = [
        (game, view, move, view.you != last)
        for game, (moves, last) in enumerate(played)
        for view, move in moves
    ]
    for game, view, move, reached in rng.sample(made, min(wanted * decisions, len(made))):
        chance = float(Search(view, rng).survivals([move], deals).mean())
        tenths[min(int(chance * 10), 9)][game].append((chance, reached))
    gaps = []
    for tenth, by_game in sorted(tenths.items()):
        said, happened, error = compare(list(by_game.values()))
        print(
            f"{tenth}0s, in {len(by_game):4} games: "
            f"said {said:5.1%}, happened {happened:5.1%}, standard error {error:.1%}"
        )
        if len(by_game) >= ENOUGH_GAMES_IN_A_TENTH:
            gaps.append(abs(said - happened))
    print(f"Worst tenth of {ENOUGH_GAMES_IN_A_TENTH} games or more: {max(gaps, default=0):.1%} out")


def compare(by_game):
    """The decisions of a game share its outcome, so the error counts each game once."""
    rows = [row for game in by_game for row in game]
    said, happened = (statistics.fmean(column) for column in zip(*rows, strict=True))
    gap = happened - said
    residuals = (sum(reached - chance - gap for chance, reached in game) for game in by_game)
    return said, happened, math.hypot(*residuals) / len(rows)


@main.command()
@click.option("--players", type=click.IntRange(2, 9), default=2)
@click.option("--games", "wanted", type=click.IntRange(1, 1000), default=20)
@click.option("--seed", default=1)
def mistakes(players, wanted, seed):
    """Analyse a `normal` seat as shipped, and check each mistake with ten times the play-outs."""
    rng, seconds, confirmed = random.Random(seed), [], []
    for number, (made, _) in enumerate(islice(games("normal", players, seed), wanted)):
        decisions = [(view, move) for view, move in made if view.you == number % players]
        began = time.process_time()
        verdicts = [review(view, move, rng) for view, move in decisions]
        seconds.append(time.process_time() - began)
        for (view, move), verdict in zip(decisions, verdicts, strict=True):
            if verdict.mistake:
                played, best = Search(view, rng).survivals([move, verdict.best], 10 * DEALS)
                confirmed.append(best.mean() > played.mean())
    print(f"{sum(confirmed)} of {len(confirmed)} mistakes are still worse.")
    print(
        f"A game takes {statistics.median(seconds):.1f} s of CPU, and at most {max(seconds):.1f}."
    )


if __name__ == "__main__":
    main()
