"""Judges a move by what its player could see at the time."""

import math
import random
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean
from typing import TYPE_CHECKING

from games.bots import loading
from games.bots.candidates import candidates
from games.engine.moves import Move, MoveType
from games.engine.view import View

if TYPE_CHECKING:
    from games.bots.search import Scores, Search

_SEARCH_PLAYOUTS = 1800
DEALS = 1200
_FIRST_DEALS = 400
_BATCH_DEALS = 200

# A game has dozens of decisions, so the threshold is high enough that noise flags none of them.
_STANDARD_ERRORS = 3
_SMALLEST_MISTAKE = 0.02


class Goal(StrEnum):
    NOT_LAST = "not_last"
    PLACE = "place"  # Another has the last place, so: not to be the last of those still in.


@dataclass(frozen=True, slots=True)
class Review:
    chance: float  # of reaching the goal, after the move played
    best: Move  # the move played, unless another did better
    best_chance: float
    mistake: bool
    goal: Goal = Goal.NOT_LAST
    also_good: tuple[Move, ...] = ()  # for a mistake: the others that are not clearly worse


def is_decision(view: View, played: Move) -> bool:
    return len(_choices(view)) > 1 and played.type != MoveType.RESIGN


def _choices(view: View) -> list[Move]:
    """Passing up a match or a cut-in is not a move that could be shown as the best."""
    return [move for move in candidates(view) if move]


def review(view: View, played: Move, rng: random.Random) -> Review | None:
    """Review a move, once the kernel is ready. Return None if there was nothing to decide."""
    if not is_decision(view, played):
        return None
    loser_known = any(seat.place == len(view.seats) for seat in view.seats)
    goal, moves = Goal.PLACE if loser_known else Goal.NOT_LAST, _choices(view)
    loading.wait_until_ready()

    from games.bots.kernel.encode import encode_move
    from games.bots.search import Search

    search = Search(view, rng)
    others = [move for move in moves if encode_move(view, move) != encode_move(view, played)]
    rival = search.race(others, [0.0] * len(others), _SEARCH_PLAYOUTS, deadline=math.inf)
    assert rival is not None
    # The best of several owes some of its lead to luck, so it is measured again on fresh deals.
    duel = _Duel()
    duel.add(*search.survivals([played, rival], _FIRST_DEALS))
    if duel.gain > duel.error:  # Most moves are settled by then, and more deals would be wasted.
        duel.add(*search.survivals([played, rival], DEALS - _FIRST_DEALS))
    chance = fmean(duel.survivals)
    if duel.gain <= 0:
        return Review(chance, played, chance, mistake=False, goal=goal)
    rest = [move for move in others if move != rival] if duel.is_clear else []
    also_good = _not_clearly_worse(search, rest, than=rival)
    return Review(chance, rival, min(chance + duel.gain, 1), duel.is_clear, goal, also_good)


def _not_clearly_worse(search: "Search", moves: list[Move], than: Move) -> tuple[Move, ...]:
    duels = {move: _Duel() for move in moves}
    for _ in range(DEALS // _BATCH_DEALS):
        if duels:
            after_rival, *after_each = search.survivals([than, *duels], _BATCH_DEALS)
            for duel, after_move in zip(duels.values(), after_each, strict=True):
                duel.add(after_move, after_rival)
            duels = {move: duel for move, duel in duels.items() if not duel.is_clear}
    return tuple(duels)


class _Duel:
    """A move against a rival, in the same deals."""

    def __init__(self) -> None:
        self.survivals: list[float] = []
        self.gains: list[float] = []  # The rival's.

    def add(self, after_move: "Scores", after_rival: "Scores") -> None:
        self.survivals += after_move.tolist()
        self.gains += (after_rival - after_move).tolist()

    @property
    def gain(self) -> float:
        return fmean(self.gains)

    @property
    def error(self) -> float:
        variance = fmean(gain * gain for gain in self.gains) - self.gain**2
        return math.sqrt(max(variance, 0) / (len(self.gains) - 1))

    @property
    def is_clear(self) -> bool:
        """Whether the rival is clearly better."""
        return self.gain > _STANDARD_ERRORS * self.error and self.gain >= _SMALLEST_MISTAKE
