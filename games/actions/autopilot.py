"""Lets the server move for a seat. `clock.due.server_seats` says what each mode covers."""

from uuid import UUID

from accounts.models import User
from config.lib.refusals import Refusal
from games.actions.changes import locked, save_change
from games.models import Autopilot, Game, Status
from games.queries.access import own_seat


def set_autopilot(game_id: UUID, user: User, mode: Autopilot) -> Game:
    with locked(game_id) as game:
        seat = own_seat(game, user)
        if seat.autopilot == mode:
            return game
        if game.status == Status.CANCELLED:
            raise Refusal("cancelled", "This table was cancelled.")
        if game.status == Status.FINISHED:
            raise Refusal("game_over", "This game is over.")
        if mode == Autopilot.FULL and game.rated:
            raise Refusal(
                "move_not_allowed", "In a rated game your decisions are your own. Choose `forced`."
            )
        seat.autopilot = mode
        seat.save(update_fields=["autopilot"])
        save_change(game, activity=False)
    return game
