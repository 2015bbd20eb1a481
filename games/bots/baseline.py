"""The bot that the arena compares others with. It always plays its lowest card.

Every published figure depends on it, so its play never changes; a test pins it move for move.
"""

import random

from games.bots.habits import play_by_worth
from games.engine.cards import rank_of
from games.engine.moves import Move
from games.engine.view import View


def choose(view: View, rng: random.Random) -> Move:
    return play_by_worth(view, lambda card: view.rules.strength[rank_of(card)])
