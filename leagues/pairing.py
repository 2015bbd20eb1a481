"""Who sits with whom in a round.

Each pair at a table has a cost, and entrants are swapped for as long as that lowers the total. No
quick method is sure to find the best seating, so a small league tries again from random ones.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, islice, permutations
from random import Random

# One block outweighs any number of repeats, and one repeat any differences in points.
_BLOCKED = 10**15
_REPEATED = 10**9

_MOST_TRIES = 60
_EFFORT = 60_000  # A try's work grows with the square of the entrants.

Seating = list[list[int]]


def table_sizes(entrants: int, table_size: int) -> list[int]:
    """As few tables as will do, but never a table of one."""
    count = min(-(-entrants // table_size), entrants // 2)
    size, larger = divmod(entrants, count)
    return [size] * (count - larger) + [size + 1] * larger


def seat(
    points: Mapping[int, int],
    table_size: int,
    earlier: Iterable[Sequence[int]],
    blocks: Collection[tuple[int, int]],
    rng: Random,
) -> Seating:
    """Seat the keys of `points`, two or more. `earlier` are the tables of the rounds before."""
    entrants = sorted(points, key=lambda entrant: (-points[entrant], rng.random()))
    costs = _costs(entrants, points, earlier, blocks)
    sizes, order = table_sizes(len(entrants), table_size), list(range(len(entrants)))
    tried = []
    for _ in range(max(1, min(_MOST_TRIES, _EFFORT // len(entrants) ** 2))):
        waiting = iter(order)
        tried.append(_improve([list(islice(waiting, size)) for size in sizes], costs))
        rng.shuffle(order)
    best = min(tried, key=lambda tables: _total(tables, costs))
    return [[entrants[index] for index in table] for table in sorted(best, key=min)]


def _costs(
    entrants: list[int],
    points: Mapping[int, int],
    earlier: Iterable[Sequence[int]],
    blocks: Collection[tuple[int, int]],
) -> list[list[int]]:
    costs = [[(points[one] - points[other]) ** 2 for other in entrants] for one in entrants]
    extra: Counter[tuple[int, int]] = Counter()
    for table in earlier:
        extra.update(dict.fromkeys(permutations(table, 2), _REPEATED))
    extra.update({pair: _BLOCKED for block in blocks for pair in permutations(block, 2)})
    index = {entrant: number for number, entrant in enumerate(entrants)}
    for (one, other), cost in extra.items():
        if one in index and other in index:
            costs[index[one]][index[other]] += cost
    return costs


def _total(tables: Seating, costs: list[list[int]]) -> int:
    return sum(costs[one][other] for table in tables for one, other in combinations(table, 2))


def _improve(tables: Seating, costs: list[list[int]]) -> Seating:
    """Give each entrant in turn their best swap, until no swap helps."""
    everyone = range(len(costs))
    table_of = {one: number for number, table in enumerate(tables) for one in table}
    # What each entrant would cost beside those who now sit at each table.
    cost_at = [[sum(row[other] for other in table) for table in tables] for row in costs]
    improved = True
    while improved:
        improved = False
        for one in everyone:
            here, own, pair = table_of[one], cost_at[one], costs[one]
            gains = (
                (
                    own[here]
                    - own[there]
                    + cost_at[other][there]
                    - cost_at[other][here]
                    + 2 * pair[other],  # Each was counted beside the other, who leaves.
                    other,
                )
                for other, there in table_of.items()
                if there != here
            )
            gain, other = max(gains, default=(0, one))
            if gain > 0:
                there, improved = table_of[other], True
                table_of[one], table_of[other] = there, here
                for row, at in zip(costs, cost_at, strict=True):
                    at[here] += row[other] - row[one]
                    at[there] += row[one] - row[other]
    return [[one for one in everyone if table_of[one] == number] for number in range(len(tables))]
