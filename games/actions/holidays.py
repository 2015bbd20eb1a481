"""Moves the deadlines of games with `pauses` when one of their players goes away or comes back."""

from uuid import UUID

from accounts.models import Holiday, User
from games.actions.batches import BATCH, do_in_order
from games.actions.changes import locked, save_change
from games.actions.deadlines import move_deadlines
from games.clock.stored import clock_of
from games.limits import MAX_OPEN_GAMES
from games.models import Game


def follow_in_games(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """A `jobs.Step`. A game that fails here still follows before any time-out."""
    seats = user.seats.filter(over_at=None, game__pauses=True)
    return do_in_order(_follow_in, after, seats, limit=MAX_OPEN_GAMES if in_request else BATCH)


def _follow_in(game_id: UUID) -> None:
    with locked(game_id) as game:
        if not follow(game):
            save_change(game, activity=False)  # The seat's `away_until` has still changed.


def follow(game: Game) -> bool:
    """Fit a locked game's running turns to the holidays. Return whether a deadline moved."""
    if not game.pauses:
        return False
    before = clock = clock_of(game)
    for seat, countdown in before.countdowns.items():
        if user_id := game.seated[seat].user_id:
            holidays = Holiday.objects.filter(user=user_id, ends_at__gt=countdown.since)
            clock = clock.with_holidays(seat, holidays.values_list("began_at", "ends_at"))
    if all(clock.deadline_of(seat) == before.deadline_of(seat) for seat in clock.countdowns):
        return False
    move_deadlines(game, clock)
    return True
