"""Pushes are written in the transaction that causes them, for the sweep to find when due."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.models import Block, User
from config.lib.db import compiled
from games.clock.due import awaited_people
from games.clock.pauses import Pauses
from games.clock.stored import clock_of
from games.limits import SLOW_TURN_SECONDS
from games.models import Game, Invitation, Message, Notice, Push, PushType, Seat

# A player who is watching the table moves within this time, and so gets no push.
TURN_DELAY = timedelta(seconds=5)

MAX_REMINDER_LEAD = timedelta(days=1)
MIN_WAKING_LEAD = timedelta(hours=1)

_UNIQUE = ("game_id", "user_id", "type")


def recording_turn(game: Game) -> compiled.Write | None:
    """Run this with the deal and with each move. There is none unless a turn has begun."""
    last = game.snapshot.last
    if game.running and (last is None or clock_of(game).began_a_turn(last.at)):
        return compiled.upserting(list(_turn_pushes(game, awaited_people(game))), _UNIQUE)
    return None


def record_finish(game: Game, **kwargs: Any) -> None:
    now, people = timezone.now(), [seat.user_id for seat in game.seated if seat.user_id]
    _record([_push(game, user_id, PushType.FINISHED, now) for user_id in people])


def record_invitation(invitation: Invitation) -> None:
    _record([_push(invitation.game, invitation.user_id, PushType.INVITED, timezone.now())])


def record_notice(notice: Notice) -> None:
    Push.objects.create(
        user_id=notice.user_id, notice=notice, type=PushType.NOTICE, revision=0, due_at=notice.at
    )


def record_message(message: Message) -> None:
    """Routing leaves out whoever has read the message by then."""
    game, due_at = message.game, message.at + TURN_DELAY
    others = {seat.user_id for seat in game.seated if seat.user_id} - {message.user_id}
    blocks = Block.objects.filter(blocker__in=others, blocked=message.user_id)
    hearers = others.difference(blocks.values_list("blocker", flat=True))
    pushes = [_push(game, user_id, PushType.MESSAGE, due_at) for user_id in hearers]
    for push in pushes:
        push.revision = message.number  # A message makes no revision to tell pushes apart by.
    _record(pushes)


def move_reminders(game: Game) -> None:
    """Call this when a running turn's deadline has moved."""
    reminders = Push.objects.filter(game=game, type=PushType.DEADLINE_NEAR)
    for seat in clock_of(game).countdowns:
        reminders.filter(user=game.seated[seat].user_id).update(due_at=_reminder_time(game, seat))


def remind_before_the_night(turn: Push, deadline: datetime, quiet: Pauses) -> None:
    """Where the clock runs through quiet hours, they must not swallow the turn's reminder.

    This is done when the turn is announced, so that the move does not pay for it.
    """
    reminders = Push.objects.filter(
        game=turn.game_id, user=turn.user_id, type=PushType.DEADLINE_NEAR
    )
    if quiet.quiet_hours and (reminder := reminders.first()):
        now, morning = timezone.now(), quiet.end_of_pause(reminder.due_at)
        too_late = morning > reminder.due_at and deadline - morning < MIN_WAKING_LEAD
        if too_late and (spare := quiet.running(now, deadline) - MIN_WAKING_LEAD) > timedelta():
            reminders.filter(revision=turn.revision).update(due_at=quiet.add(now, spare))


def reconsider(user: User) -> None:
    """Call this when a user's quiet hours change, since pushes may be waiting for their end."""
    waiting = Push.objects.filter(user=user, attempts=0).exclude(type=PushType.DEADLINE_NEAR)
    soon = timezone.now() + TURN_DELAY
    waiting.filter(due_at__gt=soon).update(due_at=soon)


def hand_over(game: Game, guest: User, into: User) -> None:
    """Readdress a guest's pending pushes to the account that took over their seat."""
    pushes = Push.objects.filter(game=game)
    pushes.filter(user=into, type=PushType.MESSAGE).delete()  # From a seat that it left.
    pushes.filter(user=guest).exclude(type=PushType.INVITED).update(user=into)


def _turn_pushes(game: Game, awaited: list[Seat]) -> Iterator[Push]:
    assert game.paced_until is not None
    for seat in game.seated:
        if seat.user_id and game.waits_for(seat.number):
            # If the server is to move for this seat, wait until it has. Before then, another
            # player's match may still give the seat a decision.
            start = timezone.now() if seat in awaited else game.paced_until
            yield _push(game, seat.user_id, PushType.YOUR_TURN, start + TURN_DELAY)
            if game.turn_seconds >= SLOW_TURN_SECONDS:
                near = _reminder_time(game, seat.number)
                yield _push(game, seat.user_id, PushType.DEADLINE_NEAR, near)


def _reminder_time(game: Game, seat: int) -> datetime:
    clock = clock_of(game)
    return clock.countdowns[seat].when_left(min(clock.turn / 4, MAX_REMINDER_LEAD))


def _push(game: Game, user_id: UUID, type: PushType, due_at: datetime) -> Push:
    return Push(game_id=game.pk, user_id=user_id, type=type, revision=game.revision, due_at=due_at)


def _record(pushes: list[Push]) -> None:
    """Store pushes in at most one query. Routing checks whether each user has a device."""
    compiled.upsert(pushes, _UNIQUE)
