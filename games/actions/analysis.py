"""Analyses a seat's decisions, once. If a task is lost, the client's next poll resends it."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.actions.users import lock_row
from accounts.models import User
from config.lib import rate_limits
from config.lib.claims import Backoff, claim
from config.lib.queues import enqueue
from config.lib.refusals import Refusal
from games.actions.changes import locked
from games.actions.mistakes import mistakes_in, replace_mistakes
from games.bots import loading
from games.bots.analysis import review
from games.engine.history import Entry, Source
from games.engine.state import State
from games.engine.view import see
from games.limits import MAX_ANALYSED_MOVES
from games.models import Analysis, Game
from games.queries.access import unless_deleted
from games.queries.replays import record_of

# A task expires just as the next may be sent, so a queue holds one live task for each analysis.
RESEND_AFTER = timedelta(seconds=30)
# A lease is long enough to compile the kernel. The worker renews it as it goes.
LEASE = timedelta(minutes=2)


def request_analysis(game: Game, seat: int, user: User) -> Analysis:
    analysis = Analysis.objects.filter(game=game, seat=seat).first()
    if analysis and analysis.decisions is not None:
        return analysis
    if not loading.is_installed():
        raise Refusal("forbidden", f"Analysis is off. {loading.NOT_INSTALLED}")
    if analysis is None:
        rate_limits.spend("analyses", str(user.pk))
        with locked(game.pk, user=user):  # Or deleting either could trip over the new row.
            analysis, _ = Analysis.objects.get_or_create(
                game=game, seat=seat, defaults={"requested_by": user}
            )
    _enqueue_next(user.pk, Analysis.objects.filter(pk=analysis.pk))
    return analysis


def _enqueue_next(user_id: UUID, wanted: QuerySet[Analysis]) -> None:
    """Enqueue the oldest of `wanted`, unless the user already has an analysis under way.

    One analysis at a time for each user shares the queue fairly.
    """
    now = timezone.now()
    under_way = Q(sent_at__gt=now - RESEND_AFTER) | Q(due_at__gt=now)
    busy = Analysis.objects.filter(under_way, requested_by=user_id, decisions__isnull=True)
    unsent = wanted.filter(decisions__isnull=True).exclude(under_way)
    # Reading first keeps most polls from writing. The lock and the update settle races.
    analysis_id = unsent.order_by("pk").values_list("pk", flat=True).first()
    if analysis_id is None or busy.exists():
        return
    with transaction.atomic():
        user = lock_row(User(pk=user_id))
        if user is None or user.deleting_since or busy.exists():
            return
        if not unsent.filter(pk=analysis_id).update(sent_at=now, requested_by=user):
            return
    enqueue("games.analyse", analysis_id, queue="analysis", expires=RESEND_AFTER.total_seconds())


def analyse(analysis_id: int, load_kernel: Callable[[], None]) -> None:
    """Compute an analysis under a lease, with no lock. Late and duplicate calls do nothing."""
    unfinished = Analysis.objects.filter(pk=analysis_id, decisions__isnull=True)
    if not claim(unfinished, Backoff(LEASE, longest=LEASE), batch=1):
        return
    load_kernel()
    analysis = unfinished.select_related("game").first()
    if analysis is None:
        return
    with suppress(Refusal), unless_deleted(analysis.game):
        _compute(analysis, unfinished)
    if user_id := analysis.requested_by_id:
        _enqueue_next(user_id, Analysis.objects.filter(requested_by=user_id, attempts=0))


def _compute(analysis: Analysis, unfinished: QuerySet[Analysis]) -> None:
    # The last moves decide a game, so those are the ones to keep.
    moves = deque(_own_moves(analysis.game, analysis.seat), maxlen=MAX_ANALYSED_MOVES + 1)
    decisions = []
    for state, entry in list(moves)[-MAX_ANALYSED_MOVES:]:
        if analysis.due_at - timezone.now() < LEASE / 2:
            analysis.due_at = timezone.now() + LEASE
            unfinished.update(due_at=analysis.due_at)
        if decision := _judge(state, entry, seed=f"{analysis.game_id}:{entry.version}"):
            decisions.append(decision)
    mistakes = list(mistakes_in(analysis.game, analysis.seat, decisions))
    with transaction.atomic():
        if unfinished.update(decisions=decisions, complete=len(moves) <= MAX_ANALYSED_MOVES):
            replace_mistakes(analysis.game, analysis.seat, mistakes)


def _own_moves(game: Game, seat: int) -> Iterator[tuple[State, Entry]]:
    """The moves that the seat's person or bot chose, each with the state before it."""
    chosen = (Source.PLAYER, Source.BOT)
    for before, after in pairwise(record_of(game).snapshots()):
        if after.last and after.last.seat == seat and after.last.source in chosen:
            yield before.state, after.last


def _judge(state: State, entry: Entry, seed: str) -> dict[str, Any] | None:
    verdict = review(see(state, entry.seat), entry.move, random.Random(seed))
    if verdict is None:
        return None
    decision = {
        "version": entry.version,
        "move": entry.move.to_dict(),
        "goal": verdict.goal,
        "chance": round(verdict.chance, 3),
        "best_move": verdict.best.to_dict(),
        "best_chance": round(verdict.best_chance, 3),
        "mistake": verdict.mistake,
    }
    if verdict.mistake:
        decision["good_moves"] = [move.to_dict() for move in (verdict.best, *verdict.also_good)]
    return decision
