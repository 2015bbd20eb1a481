"""Whom a game waits for, and why.

Staff may be playing in it, so this says only what its table can see. Whether the server will move
for a person depends on their cards, so it is left out.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.clock.stored import clock_of
from games.models import Game, Seat, Status
from moderation.queries.figures import STUCK_AFTER_ATTEMPTS

LATE = timedelta(seconds=30)


class Wait(NamedTuple):
    who: str
    why: str
    until: datetime | None


def waits_of(game: Game) -> list[Wait]:
    waits = []
    if game.status == Status.LOBBY:
        free = game.players - len(game.seated)
        waits = [Wait("More players", f"Seats that are free: {free}.", game.lobby_closes)]
    elif game.running:
        waits = [_wait_for(game, seat) for seat in game.seated if game.waits_for(seat.number)]
    if game.attempts >= STUCK_AFTER_ATTEMPTS:
        why = f"Workers have failed at it {game.attempts} times. Look for its id in the log."
        waits.append(Wait("The server", why, game.due_at))
    elif game.due_at and game.due_at < timezone.now() - LATE:
        waits.append(Wait("The server", "It is overdue. Check /readyz.", game.due_at))
    return waits


def _wait_for(game: Game, seat: Seat) -> Wait:
    if seat.bot or seat.stand_in:
        what = "It is a bot." if seat.bot else "They are absent, so a bot plays for them."
        return Wait(seat.name, what, None)
    now, countdown = timezone.now(), clock_of(game).countdowns[seat.number]
    why = ["They are choosing their cards." if game.status == Status.SETUP else "It is their turn."]
    if game.pauses and seat.user and seat.user.is_away(now):
        why.append("They are on holiday, so their clock is stopped.")
    elif countdown.pauses.end_of_pause(now) > now:
        why.append("Their clock is stopped for their quiet hours.")
    if missed := game.snapshot.missed_turns[seat.number]:
        why.append(f"Turns missed in a row: {missed}.")
    return Wait(seat.name, " ".join(why), countdown.deadline)
