"""Repeated opponents in simulated leagues: `uv run python -m benchmarks.seasons`.

Each entrant has a skill, and drops out after a round with a chance of one in ten. A repeat is a
pair at a table that has met before. It needs no server, and every run gives the same figures.
"""

from itertools import combinations, islice
from random import Random
from statistics import fmean

import click

from leagues import pairing
from leagues.scoring import Result, scores

DROP_OUT = 0.1
# Entrants, table size, rounds.
LEAGUES = [(8, 2, 5), (11, 4, 5), (24, 4, 5), (60, 4, 10), (200, 4, 20)]


def at_random(points, table_size, earlier, blocks, rng):
    waiting = iter(rng.sample(list(points), len(points)))
    return [list(islice(waiting, size)) for size in pairing.table_sizes(len(points), table_size)]


def share_of_repeats(seat, entrants, table_size, rounds, seed):
    """Both ways of seating get the same skills and the same drop-outs."""
    fate, luck = Random(seed), Random(f"luck {seed}")
    skills = {entrant: fate.gauss() for entrant in range(entrants)}
    results, pairs = [], []
    for _ in range(rounds):
        if len(skills) < 2:
            break
        score_of = scores(results)
        points = {entrant: score_of[entrant].points for entrant in skills}
        for table in seat(points, table_size, [it.entrants for it in results], [], luck):
            pairs += combinations(sorted(table), 2)
            ranked = sorted(table, key=lambda entrant: -luck.gauss(skills[entrant], 2))
            results.append(Result(ranked, range(1, len(ranked) + 1)))
        for entrant in [one for one in skills if fate.random() < DROP_OUT]:
            del skills[entrant]
    return 1 - len(set(pairs)) / len(pairs)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seasons", type=click.IntRange(1, 1000), default=30)
def main(seasons):
    print("entrants  table size  rounds  repeats  at random")
    for league in LEAGUES:
        ours, random = (
            fmean(share_of_repeats(seat, *league, seed) for seed in range(seasons))
            for seat in (pairing.seat, at_random)
        )
        print("{:8}  {:10}  {:6}  {:7.1%}  {:9.1%}".format(*league, ours, random))


if __name__ == "__main__":
    main()
