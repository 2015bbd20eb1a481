"""Points and ranks, from the places at tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# Points are counted in twelfths. A share of one to four opponents is then whole, so ties are exact.
POINT = 12


class Result(NamedTuple):
    entrants: Sequence[int]
    places: Sequence[int | None]


@dataclass
class Score:
    games: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    opponents_points: int = 0

    @property
    def order(self) -> tuple[int, int]:
        """The best sorts first."""
        return -self.points, -self.opponents_points


def scores(results: Iterable[Result]) -> defaultdict[int, Score]:
    """A place counts from the moment that it is given, though the others play on."""
    found: defaultdict[int, Score] = defaultdict(Score)
    opponents: defaultdict[int, list[int]] = defaultdict(list)
    for entrants, places in results:
        last = len(entrants)
        for entrant, place in zip(entrants, places, strict=True):
            if place is not None:
                score = found[entrant]
                score.games += 1
                score.wins += place == 1
                score.losses += place == last
                score.points += POINT * (last - place) // (last - 1)
                opponents[entrant] += [other for other in entrants if other != entrant]
    for entrant, others in opponents.items():
        found[entrant].opponents_points = sum(found[other].points for other in others)
    return found
