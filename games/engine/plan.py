"""A person's standing instruction for their plain turns. Like a bot, it sees only their view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from games.engine.cards import Rank, rank_of
from games.engine.moves import Move, MoveType
from games.engine.state import Phase
from games.engine.view import View

# After this many moves without progress, plans wait for their owners.
PLAN_IDLE_MOVES = 60


class Until(StrEnum):
    END = "end"
    DRAW_EMPTY = "draw_empty"


@dataclass(frozen=True, slots=True)
class Plan:
    ranks: Sequence[Rank] | None = None  # None stands for the order, hardest to shed first.
    moves: int | None = None  # the plays that are left
    until: str = Until.END

    def choose(self, view: View) -> Move | None:
        """A play or a match of a listed rank, or None to leave the decision to the owner."""
        # Two plans could pass the pile back and forth until the game ended in stalemate.
        if view.idle_moves >= PLAN_IDLE_MOVES or self.has_run_out(view.phase, view.draw_count):
            return None
        laying = [move for move in view.legal_moves if move.type in (MoveType.PLAY, MoveType.MATCH)]
        for rank in self.ranks or view.rules.order[:: -1 if view.inverted else 1]:
            if of_rank := [move for move in laying if {*map(rank_of, move.cards)} == {rank}]:
                pick = min if view.rules.is_wild(rank) else max
                return pick(of_rank, key=lambda move: len(move.cards))
        return None

    def after(self, move: Move) -> Self:
        """What is left of the plan once it has made this move."""
        if self.moves and move.type == MoveType.PLAY:
            return replace(self, moves=self.moves - 1)
        return self

    def has_run_out(self, phase: Phase, draw_count: int) -> bool:
        endgame = phase != Phase.SETUP and not draw_count
        return self.moves == 0 or (self.until == Until.DRAW_EMPTY and endgame)


def holds_no_decision(legal_moves: Sequence[Move]) -> bool:
    """Whether there is only a pick-up, or only blind flips."""
    types = [move.type for move in legal_moves]
    return types == [MoveType.PICK_UP] or MoveType.FLIP in types
