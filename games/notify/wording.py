"""What a push says. It is made from names and places alone, so no card can reach a lock screen."""

from typing import NamedTuple

from games.clock.due import seat_is_at_stake
from games.engine.moves import MoveType
from games.models import Game, PushType, Seat, Status

TITLE = "Palace"

# For apps that have not asked for rich pushes.
TEXTS = {
    PushType.YOUR_TURN: "It is your turn.",
    PushType.DEADLINE_NEAR: "Your time to move is running out.",
    PushType.FINISHED: "Your game is over. See how it ended.",
    PushType.INVITED: "You are invited to a game.",
    PushType.MESSAGE: "You have a new message.",
    PushType.NOTICE: "You have a new notice.",
    PushType.TEST: "Notifications work on this device.",
}

# Apps ship a text for each key, so neither a key nor the order of its arguments ever changes.
ENGLISH = {
    "push_set_up": "The cards are dealt. Get ready to play.",
    "push_your_turn": "It is your turn.",
    "push_your_turn_after": "{0} has moved. It is your turn.",
    "push_deadline_near": "Your time to move is running out.",
    "push_seat_at_stake": "If you miss this turn, you lose your seat.",
    "push_finished": "Your game is over. Your place: {0} of {1}.",
    "push_invited": "{0} invites you to a game.",
    "push_message": "{0} sent a message.",
}


class Words(NamedTuple):
    key: str | None  # None for a text that apps have no key for. It is then the one argument.
    args: tuple[str, ...] = ()

    @property
    def english(self) -> str:
        return ENGLISH[self.key].format(*self.args) if self.key else self.args[0]


def of_turn(game: Game, seat: Seat, type: PushType) -> Words:
    if seat_is_at_stake(game, seat.number):
        return Words("push_seat_at_stake")
    if type == PushType.DEADLINE_NEAR:
        return Words("push_deadline_near")
    if game.status == Status.SETUP:
        return Words("push_set_up")
    last = game.snapshot.last
    if last is None or last.seat == seat.number or last.move.type == MoveType.READY:
        return Words("push_your_turn")
    return Words("push_your_turn_after", (game.seated[last.seat].labelled_name,))
