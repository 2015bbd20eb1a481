"""Clocks stand still while no web process is alive, since nobody can move then."""

import logging
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from config.lib.claims import succeeds
from games.actions.changes import locked
from games.actions.deadlines import move_deadlines
from games.clock.stored import clock_of
from games.models import Game, Outage, Presence

logger = logging.getLogger(__name__)

SHORTEST_OUTAGE = timedelta(seconds=3)
BATCH = 100


def note_web_alive() -> None:
    """A gap since the last such note is recorded as an outage."""
    now = timezone.now()
    recent = Presence.objects.filter(seen_at__gt=now - SHORTEST_OUTAGE, seen_at__lte=now)
    if recent.update(seen_at=now):
        return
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
        for game_id in free.values_list("pk", flat=True)[:BATCH]:
            if not succeeds(partial(_resume_one, game_id, outage), f"Game {game_id}"):
                # Or a damaged game would keep this outage, and so every later one, from ending.
                Game.objects.filter(pk=game_id).update(resumed_at=outage.ended_at)
    if not stopped.exists():
        Outage.objects.filter(pk=outage.pk).delete()


def resume(game: Game) -> bool:
    """Extend a locked game's deadlines by any outages, and return whether one changed."""
    before = clock_of(game)
    for outage in Outage.objects.all():
        if _stopped_by(outage).contains(game):
            _extend_deadline(game, outage)
    return clock_of(game) != before


def spare_banks(game: Game) -> None:
    """Call this before a request ends a turn of a locked game. No bank may pay for an outage."""
    now = timezone.now()
    if game.bank_seconds and clock_of(game).is_spending_bank(now):
        if now - web_seen_at() >= SHORTEST_OUTAGE:  # This request is the first since it ended.
            note_web_alive()
        resume(game)


def _resume_one(game_id: UUID, outage: Outage) -> None:
    with locked(game_id) as game:
        _extend_deadline(game, outage)


def _stopped_by(outage: Outage) -> QuerySet[Game]:
    # The column has only the earliest of the seats' own deadlines.
    had_time_left = Q(deadline__gt=outage.began_at) | Q(seat_clocks__isnull=False)
    running = Game.objects.filter(had_time_left, due_at__isnull=False)
    return running.exclude(resumed_at__gte=outage.ended_at)


def _extend_deadline(game: Game, outage: Outage) -> None:
    before = clock_of(game)
    extended = before.after_outage(outage.began_at, outage.ended_at)
    game.resumed_at = outage.ended_at
    game.save(update_fields=["resumed_at"])
    if extended != before:
        move_deadlines(game, extended)
