"""A simple strategy that several bots share. Each supplies its own value for a card."""

from collections.abc import Callable

from games.engine.cards import Card, rank_of
from games.engine.moves import CHANCE, Move, MoveType
from games.engine.state import Question
from games.engine.view import SeatView, View


def play_by_worth(view: View, worth: Callable[[Card], int]) -> Move:
    """Put the best cards face up, shed the worst, and aim at whoever is nearly out.

    It always matches and cuts in. When nothing fits it takes a chance if it may, and otherwise
    picks up, with its worst face-up cards if some must go along.
    """
    moves = view.legal_moves
    match moves[0].type:
        case MoveType.READY:
            best = sorted(cards_to_arrange(view), key=worth)[-view.rules.row_size :]
            return Move(MoveType.READY, face_up=tuple(best))
        case MoveType.PLAY | MoveType.MATCH | MoveType.CUT_IN:
            of_one_rank = (it for it in moves if lays_cards(it) and _is_of_one_rank(it))
            return min(of_one_rank, key=lambda move: _cost(view, move, worth))
        case MoveType.PICK_UP if moves[0].cards:
            return min(moves, key=lambda move: (worth(move.cards[0]), -len(move.cards)))
        case MoveType.TARGET | MoveType.CHOOSE:
            return _answer(view, worth)
        case _:
            return CHANCE if CHANCE in moves else moves[0]


def _answer(view: View, worth: Callable[[Card], int]) -> Move:
    moves, rules = view.legal_moves, view.rules
    match view.question:
        case Question.RANK:
            return max(moves, key=lambda move: worth(move.rank or ""))
        case Question.HIGH_OR_LOW:
            higher, lower = moves
            fewer_above = 2 * rules.strength[view.to_beat_rank or ""] >= len(rules.order)
            return higher if fewer_above else lower
        case Question.NEXT_PLAYER:  # A turn is a chance to shed cards.
            return max(moves, key=lambda move: cards_left(view.seats[move.seat or 0]))
        case _:
            return min(moves, key=lambda move: cards_left(view.seats[move.seat or 0]))


def _is_of_one_rank(move: Move) -> bool:
    return rank_of(move.cards[0]) == rank_of(move.cards[-1])


def lays_cards(move: Move) -> bool:
    return move.type in (MoveType.PLAY, MoveType.MATCH, MoveType.CUT_IN)


def picks_up(move: Move | None) -> bool:
    return move is not None and move.type == MoveType.PICK_UP


def cards_to_arrange(view: View) -> list[Card]:
    """The cards from which the viewer chooses those to lie face up, weakest first."""
    assert view.you is not None
    mine = view.seats[view.you]
    return view.rules.weakest_first([*(mine.hand or ()), *mine.face_up])


def cards_left(seat: SeatView) -> int:
    return seat.hand_count + len(seat.face_up) + len(seat.face_down)


def _cost(view: View, move: Move, worth: Callable[[Card], int]) -> tuple[int, int]:
    """Plain cards go all at once, wild cards one at a time."""
    card, count = move.cards[0], len(move.cards)
    return worth(card), count if view.rules.is_wild(card) else -count
