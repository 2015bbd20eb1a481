"""Some cards ask their player a question once they are laid.

Until it is answered, the turn stays with that player, and the only other move is to resign.
"""

from games.engine.errors import IllegalMove
from games.engine.moves import Move, MoveType
from games.engine.pile import MustPlay
from games.engine.state import Question, State

WHAT_TO_SEND = {
    Question.VICTIM: "Name the opponent who picks up the pile, with a target move.",
    Question.NEXT_PLAYER: "Name the opponent who moves next, with a target move.",
    Question.RANK: "Say which rank your cards stand for, with a choose move that has a rank.",
    Question.HIGH_OR_LOW: "Say higher or lower, with a choose move that has must_play.",
}


def answers(state: State) -> list[Move]:
    match state.question:
        case None:
            return []
        case Question.VICTIM | Question.NEXT_PLAYER:
            opponents = (seat for seat in state.still_in if seat != state.turn)
            return [Move(MoveType.TARGET, seat=seat) for seat in opponents]
        case Question.RANK:
            ranks = (rank for rank in state.rules.mimicked if state.takes(rank))
            return [Move(MoveType.CHOOSE, rank=rank) for rank in ranks]
        case Question.HIGH_OR_LOW:
            return [Move(MoveType.CHOOSE, must_play=it) for it in (MustPlay.HIGHER, MustPlay.LOWER)]


def check_answer(state: State, move: Move) -> None:
    if move in (allowed := answers(state)):
        return
    if state.question is None:
        detail = f"No card is asking you for a {move.type} move."
    elif state.targeting and move.type == MoveType.TARGET:
        seats = [answer.seat for answer in allowed]
        detail = f"Name an opponent who is still in: one of the seats {seats}."
    elif state.question == Question.RANK and move.rank:
        ranks = " ".join(answer.rank or "" for answer in allowed)
        code = "does_not_fit" if move.rank in state.rules.mimicked else "move_not_allowed"
        raise IllegalMove(code, f"Your cards cannot be {move.rank} here. Choose from {ranks}.")
    else:
        detail = WHAT_TO_SEND[state.question]
    raise IllegalMove("move_not_allowed", detail)
