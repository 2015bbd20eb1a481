"""Follows the learned policy, and looks ahead only once the draw pile is empty."""

import random

from games.bots import normal
from games.bots.candidates import candidates_that_shed
from games.engine.moves import Move
from games.engine.state import Phase
from games.engine.view import View

# This sets its strength, which should be 70 to 80% against `normal` in every rule set.
DEALS = 16


def choose(view: View, rng: random.Random) -> Move | None:
    """Choose with the loaded kernel."""
    if view.phase == Phase.SETUP or view.question:  # The policy has no opinion on these.
        return normal.choose(view, rng)
    # Collecting good cards would make it far stronger under the rules that allow it.
    moves = candidates_that_shed(view)
    if len(moves) == 1:
        return moves[0]

    from games.bots.search import Search

    return Search(view, rng).glance(moves, 0 if view.draw_count else DEALS)
