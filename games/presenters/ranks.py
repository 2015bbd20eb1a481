"""Ranks in English."""

from collections.abc import Sequence

from games.engine.cards import ALL_RANKS, Rank

_PLURALS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces jokers"
PLURALS = dict(zip(ALL_RANKS, _PLURALS.split(), strict=True))


def any_of(ranks: Sequence[Rank]) -> str:
    return _listed(ranks, "or")


def all_of(ranks: Sequence[Rank]) -> str:
    return _listed(ranks, "and")


def _listed(ranks: Sequence[Rank], conjunction: str) -> str:
    *others, last = (PLURALS[rank] for rank in ranks)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
