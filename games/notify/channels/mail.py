"""Who is due a digest. A move writes nothing for it: the games say whom they need."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from config.lib.claims import Backoff, for_a_while, try_due
from config.lib.mail import try_to_send
from games.clock.stored import quiet_hours_of
from games.limits import SLOW_TURN_SECONDS
from games.models import Game, Preferences, Seat
from games.notify.digest import compose
from games.queries.lists import seats_needing, with_seats

EVERY = timedelta(days=1)
# The day's one mail is not spent on a game that is being played just now.
IDLE_FOR = timedelta(minutes=10)
BACKOFF = Backoff(timedelta(minutes=15), longest=EVERY)
RUN_SECONDS = 45  # A run ends before the next begins, so the queue's other thread stays free.


def send_due() -> None:
    if settings.MAIL_IS_ON:
        for_a_while(RUN_SECONDS, lambda: try_due(_wanted(timezone.now()), _send, BACKOFF, batch=1))


def _wanted(now: datetime) -> QuerySet[Preferences]:
    idle = _waiting(OuterRef("user"), now).filter(game__active_at__lte=now - IDLE_FOR)
    return Preferences.objects.select_related("user").filter(
        Exists(idle),
        turn_mail=True,
        user__email_confirmed=True,
        user__is_active=True,
        user__merged_into=None,
    )


def _waiting(user: UUID | OuterRef, now: datetime) -> QuerySet[Seat]:
    """Seats in slow games, but for those whose clock a holiday has stopped."""
    seats = seats_needing(user).filter(game__turn_seconds__gte=SLOW_TURN_SECONDS)
    return seats.filter(
        Q(game__pauses=False) | Q(user__away_until=None) | Q(user__away_until__lte=now)
    )


def _send(preferences: Preferences) -> None:
    now, user_id = timezone.now(), preferences.user_id
    row = Preferences.objects.filter(pk=user_id)
    if (morning := quiet_hours_of(preferences).end_of_pause(now)) > now:
        row.update(due_at=morning, attempts=0)
        return
    waiting = Game.objects.filter(pk__in=_waiting(user_id, now).values("game"))
    if games := list(with_seats(waiting)):
        # The day is used up before the mail is sent, so a crash can lose one but never double it.
        row.update(due_at=now + EVERY, attempts=0)
        if not try_to_send(compose(preferences, games)):
            row.update(due_at=preferences.due_at, attempts=preferences.attempts)
