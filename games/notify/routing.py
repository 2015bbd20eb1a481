"""Decides whether and when a push disturbs its user, and then addresses it to their devices."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Device
from config.lib.claims import try_due
from games.clock.pauses import NO_PAUSES
from games.clock.stored import quiet_hours_of
from games.models import Preferences, Push, PushType
from games.news import watching
from games.notify import delivery, lanes, outbox
from games.notify.news import news_of

BATCH = 100
# A slow game may be open on a screen that nobody is at.
PUT_OFF_FOR = timedelta(minutes=2)


def sweep() -> None:
    lanes.wake_a_worker("games.route_pushes")


def route_due() -> None:
    reachable = Exists(_with_an_address().filter(user=OuterRef("user")))
    pushes = Push.objects.annotate(reachable=reachable)
    lanes.work_in("routing", partial(try_due, pushes, _route, delivery.BACKOFF, BATCH))
    delivery.sweep()


def _route(push: Push) -> None:
    row = Push.objects.filter(pk=push.pk, revision=push.revision)  # A newer push is left alone.
    worthwhile = vars(push)["reachable"] and push.attempts <= delivery.MAX_ATTEMPTS
    if not worthwhile or (news := news_of(push, push.user)) is None:
        row.delete()
        return
    if news.undecided:
        return  # The sweep comes back to it.

    now, preferences = timezone.now(), Preferences.of(push.user_id)
    quiet = NO_PAUSES if news.is_urgent else quiet_hours_of(preferences)
    if news.type == PushType.YOUR_TURN:
        outbox.remind_before_the_night(push, news.expires, quiet)
    if news.type in preferences.muted.split(","):
        row.delete()
    elif (morning := quiet.end_of_pause(now)) > now:
        row.update(due_at=morning, attempts=0)
    elif news.game and not push.put_off and watching.is_watching(push.user_id, news.game.pk):
        if news.is_urgent:
            row.delete()
        else:
            row.update(due_at=now + PUT_OFF_FOR, attempts=0, put_off=True)
    else:
        with transaction.atomic():
            if row.delete()[0]:
                delivery.address(push, _with_an_address().filter(user=push.user_id))


def _with_an_address() -> QuerySet[Device]:
    return Device.objects.working().exclude(push_address="")
