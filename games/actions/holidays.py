"""Moves the deadlines of games with `pauses` when one of their players goes away or comes back."""

from uuid import UUID

from django.db.models import Q

from accounts.models import Holiday, User
from games.actions.batches import BATCH, do_each
from games.actions.changes import locked, save_change
from games.clock.stored import CLOCK_FIELDS, clock_of, set_clock
from games.models import Game, Status
from games.notify import outbox


def follow_in_games(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """Do one batch of a job, and return the last game's id if more are left."""
    later = Q(game_id__gt=after) if after else Q()
    seats = user.seats.filter(later, game__pauses=True, game__status__in=Status.unfinished())
    game_ids = list(seats.order_by("game_id").values_list("game_id", flat=True))
    batch = game_ids if in_request else game_ids[:BATCH]
    do_each(batch, _follow_in)  # A game that fails here still follows before any time-out.
    return batch[-1] if batch != game_ids else None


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
    set_clock(game, clock)
    outbox.move_reminders(game)
    save_change(game, *CLOCK_FIELDS, activity=False)
    return True
