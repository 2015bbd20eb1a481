"""Sheds its weakest rank, and keeps wild cards until it needs them."""

import random
from functools import partial

from games.bots.habits import play_by_worth
from games.engine.cards import ALL_RANKS, Card, rank_of
from games.engine.moves import Move
from games.engine.view import View


def choose(view: View, rng: random.Random) -> Move:
    return play_by_worth(view, partial(_worth, view))


def _worth(view: View, card: Card) -> int:
    traits, strength = view.rules.traits_of(card), view.rules.strength[rank_of(card)]
    if traits.wild:
        return len(ALL_RANKS) * traits.wild + strength
    if not view.inverted:
        return strength
    # Inverted, the high cards are the hard ones to shed, and an invert card fits on anything.
    return 1 if traits.fits_when_inverted else -strength
