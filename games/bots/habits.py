"""A simple strategy that several bots share. Each supplies its own value for a card."""

from collections.abc import Callable

from games.engine.cards import Card
from games.engine.moves import Move, MoveType
from games.engine.rules import HAND_SIZE
from games.engine.view import SeatView, View


def play_by_worth(view: View, worth: Callable[[Card], int]) -> Move:
    """Put the best cards face up, shed the worst, match, and aim at whoever is nearly out."""
    moves = view.legal_moves
    match moves[0].type:
        case MoveType.READY:
            best = sorted(cards_to_arrange(view), key=worth)[-HAND_SIZE:]
            return Move(MoveType.READY, face_up=tuple(best))
        case MoveType.PLAY | MoveType.MATCH:
            return min((move for move in moves if move.cards), key=lambda m: _cost(view, m, worth))
        case MoveType.TARGET:
            return min(moves, key=lambda move: cards_left(view.seats[move.seat or 0]))
        case _:
            return moves[0]


def cards_to_arrange(view: View) -> list[Card]:
    """The six cards from which the viewer chooses three to lie face up, weakest first."""
    assert view.you is not None
    mine = view.seats[view.you]
    return view.rules.weakest_first([*(mine.hand or ()), *mine.face_up])


def cards_left(seat: SeatView) -> int:
    return seat.hand_count + len(seat.face_up) + len(seat.face_down)


def _cost(view: View, move: Move, worth: Callable[[Card], int]) -> tuple[int, int]:
    """Plain cards go all at once, wild cards one at a time."""
    card, count = move.cards[0], len(move.cards)
    return worth(card), count if view.rules.is_wild(card) else -count
