"""All that a change to a game tells others: streams, workers and metrics."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from config.lib import metrics
from config.lib.queues import enqueue
from games import bots
from games.clock.due import thinks
from games.engine.history import Entry
from games.models import Game, Seat
from games.news import announce


def tell_change(
    game: Game, server_seats: list[Seat], also_tell: Sequence[UUID], move: Entry | None
) -> None:
    """Call this in the change's transaction. All is sent after it commits."""
    _tell_streams(game, also_tell, moved=move is not None)
    wake_a_worker(game, server_seats)
    if move:
        transaction.on_commit(partial(metrics.count_move, move.source))


def _tell_streams(game: Game, also_tell: Sequence[UUID], *, moved: bool) -> None:
    people = [seat.user_id for seat in game.seated if seat.user_id] + list(also_tell)
    # After a move the game and its seats are just as stored, so streams need not read them again.
    committed = game if moved else None
    announce.after_commit(announce.GameChanged(game.pk, game.revision, people, committed))


def wake_a_worker(game: Game, server_seats: list[Seat]) -> None:
    if server_seats and game.paced_until:
        slow = any(thinks(game, seat, server_seats) for seat in server_seats)
        task, queue = ("games.think", "thinking") if slow else ("games.advance", "games")
        if game.unattended:
            queue = "unattended"
        wait = max((game.paced_until - timezone.now()).total_seconds(), 0)
        send = partial(enqueue, task, str(game.pk), game.version, countdown=wait, queue=queue)
        transaction.on_commit(send)
    elif game.version == 0 and any(seat.bot in bots.SLOW_LEVELS for seat in game.seated):
        transaction.on_commit(partial(enqueue, "games.warm_up", queue="thinking"))
