"""Changing a running turn's time without a move."""

from games.actions.changes import save_change
from games.clock.stored import CLOCK_FIELDS, set_clock
from games.clock.times import Clock
from games.models import Game
from games.notify import outbox


def move_deadlines(game: Game, clock: Clock) -> None:
    """Store a locked game's new clock as its next revision, and move the reminders with it."""
    set_clock(game, clock)
    outbox.move_reminders(game)
    save_change(game, *CLOCK_FIELDS, activity=False)
