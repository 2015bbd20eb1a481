"""Guesses the unseen cards many times over, and plays each of its moves out."""

import random
import time

from games.bots import normal
from games.bots.candidates import candidates, candidates_that_shed
from games.bots.habits import picks_up
from games.engine.moves import Move
from games.engine.view import View

PLAYOUTS = 1000
SECONDS = 0.25

# Where the play-outs can hardly tell moves apart, the bot plays the one that looks natural.
_NATURAL_HEAD_START = 0.001
_PICK_UP_HANDICAP = 0.003

# After this many moves without progress, the bot no longer picks up by choice.
_MAX_IDLE_MOVES = 12


def think(
    view: View, rng: random.Random, playouts: int = PLAYOUTS, seconds: float = SECONDS
) -> Move | None:
    """Choose with the loaded kernel. With `seconds=math.inf`, the view and seed decide the move."""
    deadline = time.monotonic() + seconds
    moves = candidates_that_shed(view) if view.idle_moves >= _MAX_IDLE_MOVES else candidates(view)
    if len(moves) == 1:
        return moves[0]

    from games.bots.search import Search

    natural = normal.choose(view, rng)
    head_starts = [
        _NATURAL_HEAD_START * (move == natural) - _PICK_UP_HANDICAP * picks_up(move)
        for move in moves
    ]
    return Search(view, rng).race(moves, head_starts, playouts, deadline)
