from itertools import combinations
from random import Random

import pytest

from leagues.pairing import seat, table_sizes


def pairs_at(tables):
    return {pair for table in tables for pair in combinations(sorted(table), 2)}


def seatings(entrants, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(entrants, sizes[0]):
        for rest in seatings([one for one in entrants if one not in table], sizes[1:]):
            yield [table, *rest]


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_everyone_sits_at_as_few_and_as_even_tables_as_will_do(size):
    for count in range(2, 201):
        sizes = table_sizes(count, size)
        assert sum(sizes) == count
        assert 2 <= min(sizes) >= max(sizes) - 1
        if size == 2:
            assert sizes.count(3) == count % 2
        else:
            assert max(sizes) <= size
            assert (len(sizes) - 1) * size < count


@pytest.mark.parametrize("seed", range(40))
def test_no_seating_of_a_small_league_is_better(seed):
    rng = Random(seed)
    count, size = rng.randint(4, 8), rng.randint(2, 4)
    points = {entrant: rng.randrange(0, 37, 4) for entrant in range(count)}
    blocks = rng.sample(list(combinations(range(count), 2)), rng.randint(0, count))
    earlier = [rng.sample(range(count), size) for _ in range(rng.randint(0, 6))]

    def faults(tables):
        pairs = pairs_at(tables)
        repeats = sum(len(pairs & pairs_at([table])) for table in earlier)
        gaps = sum((points[one] - points[other]) ** 2 for one, other in pairs)
        return len(pairs & set(blocks)), repeats, gaps

    best = min(map(faults, seatings(range(count), table_sizes(count, size))))
    tables = seat(points, size, earlier, blocks, rng)
    assert sorted(one for table in tables for one in table) == list(range(count))
    assert faults(tables) == best


def test_a_full_league_meets_nobody_twice_and_no_blocked_pair_meets():
    rng, earlier = Random(1), []
    blocks = [(0, other) for other in range(1, 150)]
    for _ in range(5):
        tables = seat({one: rng.randrange(60) for one in range(200)}, 4, earlier, blocks, rng)
        assert pairs_at(tables).isdisjoint(pairs_at(earlier) | set(blocks))
        earlier += tables
