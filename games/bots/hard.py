"""Guesses the unseen cards many times over, and plays each of its moves to the end."""

import random
import time

from games.bots import normal
from games.bots.candidates import candidates
from games.engine.moves import PICK_UP, Move
from games.engine.view import View

PLAYOUTS = 4000
SECONDS = 0.25

# Where the play-outs can hardly tell moves apart, the bot plays the one that looks natural.
_NATURAL_HEAD_START = 0.003
_PICK_UP_HANDICAP = 0.03

# After this many moves without progress, the bot no longer picks up by choice.
_MAX_IDLE_MOVES = 12


def think(
    view: View, rng: random.Random, playouts: int = PLAYOUTS, seconds: float = SECONDS
) -> Move | None:
    """Choose with the loaded kernel. With `seconds=math.inf`, the view and seed decide the move."""
    deadline = time.monotonic() + seconds
    moves = candidates(view)
    if len(moves) > 1 and PICK_UP in moves and view.idle_moves >= _MAX_IDLE_MOVES:
        moves.remove(PICK_UP)
    if len(moves) == 1:
        return moves[0]

    from games.bots.search import Search

    head_starts = {normal.choose(view, rng): _NATURAL_HEAD_START, PICK_UP: -_PICK_UP_HANDICAP}
    bonuses = [head_starts.get(move, 0.0) if move else 0.0 for move in moves]
    return Search(view, rng).race(moves, bonuses, playouts, deadline)
