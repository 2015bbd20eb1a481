"""What a worker does when a game is due. Early, late and doubled calls are harmless."""

import logging
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from config.lib import metrics
from games.actions import lobby, outages
from games.actions.changes import locked
from games.actions.moves import record_move
from games.actions.plans import STAND_IN, choose, plan_move
from games.clock import due
from games.engine.history import Source
from games.engine.moves import RESIGN
from games.limits import MISSED_TURNS_THAT_RESIGN
from games.models import Game, Seat, Status
from games.queries.access import find_game

logger = logging.getLogger(__name__)


def advance_game(game_id: UUID, version: int, *, may_think: bool = False) -> None:
    """Do what is due in a game, unless it has moved on from `version`.

    Only the queue `thinking` may think, so that no time-out waits behind a slow bot.
    """
    seen = find_game(game_id)
    if seen is None or seen.version != version:
        return
    now = timezone.now()
    paced = due.clock_of(seen).lets_server_move(now)
    clock_time = min(now, outages.web_seen_at()) if _out_of_time(seen, now) else now
    # The clock comes first, or a match that a bot let go by would be made now.
    late = _out_of_time(seen, clock_time)
    plan = plan_move(seen, may_think) if paced and not late else None  # Outside the lock.
    with locked(game_id) as game:
        if game.revision != seen.revision:
            return  # Whoever changed the game has also said when it is next due.
        game.seated = seen.seated
        if plan:
            assert seen.paced_until is not None
            metrics.count_lateness("move", seen.paced_until)
            record_move(game, plan.seat, plan.move, plan.source)
            if plan.fallback:
                metrics.count_fallback(plan.fallback)
        elif late:
            if outages.resume(game):
                return
            assert seen.deadline is not None
            metrics.count_lateness("timeout", seen.deadline)
            for seat in late:
                _time_out(game, seat)
        elif game.status == Status.LOBBY and game.lobby_due <= now:
            lobby.expire(game, now)
        elif now - clock_time >= outages.SHORTEST_OUTAGE:
            # The end of the outage will say when the game is next due.
            logger.debug("The clock of game %s waits for a web process.", game.pk)
        else:
            # Too early, or a bot let a match go by.
            server_moves = not paced and bool(due.server_seats(game))
            game.due_at, game.attempts = due.next_due(game, server_moves=server_moves), 0
            game.save(update_fields=["due_at", "attempts"])


def _out_of_time(game: Game, now: datetime) -> list[Seat]:
    return due.awaited_people(game) if due.clock_of(game).has_run_out(now) else []


def _time_out(game: Game, seat: Seat) -> None:
    if game.snapshot.missed_turns[seat.number] + 1 >= MISSED_TURNS_THAT_RESIGN:
        record_move(game, seat.number, RESIGN, Source.TIMEOUT)
        return
    status = game.status  # Whoever leads after a missed set-up gets a clock of their own.
    while game.status == status and game.waits_for(seat.number):
        move = choose(game, seat, STAND_IN)
        assert move is not None
        record_move(game, seat.number, move, Source.TIMEOUT)
