"""Locking a league, and sending a worker to it. Tasks only wake a worker; `due_at` decides."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.actions.users import lock_user
from accounts.models import User
from config.lib.claims import Backoff, try_due
from config.lib.queues import enqueue
from leagues.models import League, Status
from leagues.queries import no_such_league

BACKOFF = Backoff(timedelta(seconds=5))
BATCH = 20


@contextmanager
def locked(league_id: UUID, *, user: User | None = None) -> Iterator[League]:
    """Open a transaction and lock the league. Pass `user` if they may enter it."""
    with transaction.atomic():
        if user:
            lock_user(user)
        league = League.objects.select_for_update(no_key=True).filter(pk=league_id).first()
        if league is None:
            raise no_such_league()
        yield league


def wake(league: League) -> None:
    """Have a worker see whether a locked league's round is over."""
    if league.status == Status.RUNNING:
        set_due(league, timedelta())
        transaction.on_commit(partial(_send_a_worker, league))


def set_due(league: League, wait: timedelta | None) -> None:
    league.due_at, league.attempts = None if wait is None else timezone.now() + wait, 0
    league.save(update_fields=["due_at", "attempts"])


def sweep() -> None:
    try_due(League.objects.only("attempts"), _send_a_worker, BACKOFF, BATCH)


def _send_a_worker(league: League) -> None:
    enqueue("leagues.advance", str(league.pk))
