"""A bot takes a seat's view and returns a move. Each strategy has its own file."""

import random
from collections.abc import Callable
from typing import TypeAlias

from games.bots import easy, hard, medium, normal
from games.bots.loading import warm_up
from games.engine.moves import Move
from games.engine.view import View

__all__ = ["LEVELS", "SLOW_LEVELS", "Strategy", "choose", "warm_up"]

Strategy: TypeAlias = Callable[[View, random.Random], Move | None]

_STRATEGIES: dict[str, Strategy] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "medium": medium.choose,
    "hard": hard.think,
}

LEVELS: tuple[str, ...] = tuple(_STRATEGIES)
SLOW_LEVELS: tuple[str, ...] = ("medium", "hard")  # These need the kernel, and so its queue.


def choose(level: str, view: View, rng: random.Random) -> Move | None:
    """Choose a move. The view must have legal moves. None means passing up a match."""
    return _STRATEGIES[level](view, rng)
