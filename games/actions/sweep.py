"""Finds the games that are due. Tasks only wake a worker; `due_at` decides what happens."""

from collections import defaultdict
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from config.lib.queues import enqueue
from config.lib.retries import retry_wait
from games.models import Game

BATCH = 100


def sweep() -> None:
    """Enqueue a task for each of a batch of due games.

    Postponing `due_at` claims a game, so a backlog is enqueued only once. The delay doubles with
    each failed attempt, so a game that crashes its worker never holds up the others.
    """
    now = timezone.now()
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    if not due.exists():  # An idle sweep must not take SQLite's one write lock.
        return
    with transaction.atomic():
        free = due.select_for_update(no_key=True, skip_locked=True)
        claimed = list(free.values_list("pk", "version", "attempts")[:BATCH])
        by_attempts: dict[int, list[UUID]] = defaultdict(list)
        for game_id, _, attempts in claimed:
            by_attempts[attempts].append(game_id)
        for attempts, ids in by_attempts.items():
            wait = retry_wait(attempts)
            Game.objects.filter(pk__in=ids).update(due_at=now + wait, attempts=attempts + 1)
    for game_id, version, _ in claimed:
        enqueue("games.advance", str(game_id), version)
    if len(claimed) == BATCH:
        # The next sweep queues behind this batch, so live games' tasks run in between.
        enqueue("games.sweep")
