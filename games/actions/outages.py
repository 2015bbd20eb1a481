"""Clocks stand still while no web process is alive, since nobody can move then."""

import logging
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.changes import save_change
from games.clock.due import clock_of, set_clock
from games.models import Game, Outage, Presence
from games.news import outbox

logger = logging.getLogger(__name__)

SHORTEST_OUTAGE = timedelta(seconds=3)
BATCH = 100


def note_web_alive() -> None:
    """A gap since the last such note is recorded as an outage."""
    with transaction.atomic():
        presence, _ = Presence.objects.select_for_update().get_or_create(
            pk=1, defaults={"seen_at": timezone.now()}
        )
        before, now = presence.seen_at, timezone.now()
        Presence.objects.update(seen_at=max(before, now))
        if now - before < SHORTEST_OUTAGE:
            return
        Outage.objects.create(began_at=before, ended_at=now)
    logger.info("Clocks stood still for %d seconds.", (now - before).total_seconds())


def web_seen_at() -> datetime:
    """When a web process was last alive. No turn may time out later than this.

    Call this before `resume`, so that every outage before the returned time is already stored.
    """
    return Presence.objects.values_list("seen_at", flat=True).first() or timezone.now()


def resume_clocks() -> None:
    """Resume a batch of the clocks that an outage stopped, the most urgent first."""
    outage = Outage.objects.first()
    if outage is None:
        return
    stopped = _stopped_by(outage)
    with transaction.atomic():
        free = stopped.select_for_update(no_key=True, skip_locked=True).order_by("due_at")
        for game in free.defer("deck")[:BATCH]:
            _extend_deadline(game, outage)
    if not stopped.exists():
        Outage.objects.filter(pk=outage.pk).delete()


def resume(game: Game) -> bool:
    """Extend a locked game's deadline by any outages, and return whether it changed."""
    before = game.deadline
    for outage in Outage.objects.all():
        if _stopped_by(outage).contains(game):
            _extend_deadline(game, outage)
    return game.deadline != before


def _stopped_by(outage: Outage) -> QuerySet[Game]:
    running = Game.objects.filter(due_at__isnull=False, deadline__gt=outage.began_at)
    return running.exclude(resumed_at__gte=outage.ended_at)


def _extend_deadline(game: Game, outage: Outage) -> None:
    before = game.deadline
    set_clock(game, clock_of(game).after_outage(outage.began_at, outage.ended_at))
    game.resumed_at = outage.ended_at
    game.save(update_fields=["deadline", "resumed_at"])
    if not (before and game.deadline and game.deadline > before):
        return
    outbox.postpone_reminders(game, game.deadline - before)
    try:
        with transaction.atomic():
            save_change(game, activity=False)
    except OperationalError:
        raise
    except Exception:
        # One damaged game must not keep the others' clocks from resuming.
        logger.exception("Could not announce the new deadline of game %s", game.pk)
