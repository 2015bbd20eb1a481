"""Whether an analysis can be believed: `python -m benchmarks.analysis COMMAND`.

Games are seeded, on the real engine, and take the rule sets in turn. The analysed seat moves round
the table. "As assumed" means as in the play-outs: that seat follows the hard bot's policy without
searching, and the others play as `normal`.
"""

import random
import statistics
import time
from collections import defaultdict
from itertools import count, islice

import click
import numpy as np
import platformdirs

from games.bots import loading, normal
from games.bots.arena import play_game
from games.bots.candidates import candidates
from games.bots.kernel.encode import encode_move
from games.bots.kernel.playout import first_impressions
from games.bots.kernel.policy import MAX_IDLE_MOVES
from games.bots.review import DEALS, is_decision, review
from games.bots.search import Search
from games.engine.deal import deal
from games.engine.moves import MoveType
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.state import Phase

ENOUGH_IN_A_TENTH = 100

# Low chances are rare, so with few deals their tenths would fill with higher ones that were
# measured too low. A chance below this is measured afresh, on as many deals as an analysis has.
RARE_BELOW = 0.55


def sharp(view, rng):
    moves = candidates(view)
    if view.phase == Phase.SETUP or view.targeting or len(moves) == 1:
        return normal.choose(view, rng)
    if view.idle_moves >= MAX_IDLE_MOVES:
        moves = [move for move in moves if not move or move.type != MoveType.PICK_UP] or moves
    codes = np.array([encode_move(view, move) for move in moves], np.int64)
    return moves[int(np.argmax(first_impressions(*Search(view, rng).situation, codes)))]


def games(players, as_assumed, seed):
    """Yield each game's decisions by the analysed seat, and whether it did not come last."""
    for number in count():
        rng, seat = random.Random(f"{seed}/{players}/{number}"), number % players
        rules = house_rules(list(RULE_SETS)[number % len(RULE_SETS)], players)
        decisions, line_up = [], [normal.choose] * players
        line_up[seat] = noting(sharp if as_assumed else normal.choose, decisions)
        deck = rng.sample(full := rules.full_deck(), len(full))
        end = play_game(deal(rules, players, deck), line_up, rng)
        yield decisions, end.places[seat] != players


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
@click.option("--players", type=click.IntRange(2, 9), default=2)
@click.option("--assumed/--normal", default=True, help="How the analysed seat plays.")
@click.option("--decisions", type=click.IntRange(1, 10**6), default=10_000)
@click.option("--deals", type=click.IntRange(8, DEALS), default=160, help="For each chance.")
@click.option("--seed", default=1)
def chances(players, assumed, decisions, deals, seed):
    """Chances against outcomes, in tenths. Each decision has a one in ten chance to be taken."""
    rng, tenths = random.Random(seed), defaultdict(list)
    taken = (
        (view, move, reached)
        for made, reached in games(players, assumed, seed)
        for view, move in made
        if rng.random() < 0.1
    )
    for view, move, reached in islice(taken, decisions):
        chance = float(Search(view, rng).survivals([move], deals).mean())
        if chance < RARE_BELOW:
            chance = float(Search(view, rng).survivals([move], DEALS).mean())
        tenths[min(int(chance * 10), 9)].append((chance, reached))
    errors = []
    for tenth, rows in sorted(tenths.items()):
        said, happened = (100 * statistics.fmean(column) for column in zip(*rows, strict=True))
        print(f"{tenth}0s {len(rows):6} decisions: said {said:5.1f}, happened {happened:5.1f}")
        if len(rows) >= ENOUGH_IN_A_TENTH:
            errors.append(abs(said - happened))
    print(f"The worst tenth of {ENOUGH_IN_A_TENTH} or more is {max(errors, default=0):.1f} out.")


@main.command()
@click.option("--players", type=click.IntRange(2, 9), default=2)
@click.option("--games", "wanted", type=click.IntRange(1, 1000), default=20)
@click.option("--seed", default=1)
def mistakes(players, wanted, seed):
    """Analyse `normal` players as shipped, and check each mistake with ten times the play-outs."""
    rng, seconds, confirmed = random.Random(seed), [], []
    for decisions, _ in islice(games(players, False, seed), wanted):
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
