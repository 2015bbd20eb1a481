"""What a worker does when a game is due. Early, late and duplicate calls are harmless."""

import logging
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from config.lib import metrics
from games.actions import holidays, lobby, outages
from games.actions.changes import locked
from games.actions.choosing import STAND_IN, choose, server_move
from games.actions.moves import record_move
from games.clock import due
from games.clock.stored import clock_of
from games.engine.history import Source, is_abandoned
from games.engine.moves import RESIGN
from games.limits import MISSED_TURNS_THAT_RESIGN
from games.models import Game, NoticeType, OnAbsence, Seat, Status
from games.notify import notices
from games.queries import log
from games.queries.access import find_game

logger = logging.getLogger(__name__)

_MISSED = f"You missed {MISSED_TURNS_THAT_RESIGN} turns in a row"


def advance_game(game_id: UUID, version: int, *, may_think: bool = False) -> None:
    """Do what is due in a game, unless it has moved on from `version`.

    No task on the `games` queue sets `may_think`, so no time-out waits behind a slow bot.
    """
    unlocked = find_game(game_id)
    if unlocked is None or unlocked.version != version:
        return
    now = timezone.now()
    pace_is_over = clock_of(unlocked).lets_server_move(now)
    clock_time = min(now, outages.web_seen_at()) if _out_of_time(unlocked, now) else now
    # A time-out takes priority. Otherwise a move that a bot passed up earlier could be made now.
    timed_out = _out_of_time(unlocked, clock_time)
    # Choosing a move can be slow, so it is done before the lock is taken.
    choice = server_move(unlocked, may_think) if pace_is_over and not timed_out else None
    with locked(game_id) as game:
        if game.revision != unlocked.revision:
            return  # Whoever changed the game has also set `due_at`.
        game.seated = unlocked.seated
        if choice:
            assert unlocked.paced_until is not None
            work = "unattended" if game.unattended else "move"
            metrics.count_lateness(work, unlocked.paced_until)
            record_move(game, choice.seat, choice.move, choice.source)
            if choice.fallback:
                metrics.count_fallback(choice.fallback)
        elif timed_out:
            # An outage or a holiday may be known, and yet to move this game's deadline.
            if outages.resume(game) or holidays.follow(game):
                return
            assert unlocked.deadline is not None
            metrics.count_lateness("timeout", unlocked.deadline)
            for seat in timed_out:
                _time_out(game, seat)
        elif game.status == Status.LOBBY and game.lobby_due <= now:
            lobby.expire(game, now)
        elif now - clock_time >= outages.SHORTEST_OUTAGE:
            # `due_at` is set again when the outage ends.
            logger.debug("The clock of game %s waits for a web process.", game.pk)
        else:
            # This call came too early, or a bot passed up a match or a cut-in.
            server_moves = not pace_is_over and bool(due.server_seats(game))
            game.due_at, game.attempts = due.next_due(game, server_moves=server_moves), 0
            game.unattended &= server_moves
            game.save(update_fields=["due_at", "unattended", "attempts"])


def _out_of_time(game: Game, now: datetime) -> list[Seat]:
    if game.deadline is None or game.deadline > now:
        return []
    clock = clock_of(game)
    return [seat for seat in due.awaited_people(game) if clock.has_run_out(seat.number, now)]


def _time_out(game: Game, seat: Seat) -> None:
    if game.snapshot.missed_turns[seat.number] + 1 >= MISSED_TURNS_THAT_RESIGN:
        if game.on_absence == OnAbsence.RESIGN:
            _resign(game, seat)
            return
        seat.stand_in = True
        seat.save(update_fields=["stand_in"])
        _tell(
            game,
            seat,
            NoticeType.STAND_IN,
            f"{_MISSED}, so a bot plays for you until you are back.",
        )
    # Stop when set-up ends, so that a player who missed it and then leads gets a new turn.
    status = game.status
    while game.status == status and game.waits_for(seat.number):
        move = choose(game, seat, STAND_IN)
        assert move is not None
        record_move(game, seat.number, move, Source.TIMEOUT)


def _resign(game: Game, seat: Seat) -> None:
    """Resign an absent seat. If everybody is absent, resign the others too, until the game ends."""
    bots = {other.number for other in game.seated if other.bot}
    still_in = game.snapshot.state.still_in
    since = log.entries(game, game.snapshot.own_versions[seat.number] + 1)
    game.abandoned = is_abandoned(game.snapshot, seat.number, bots, since)
    _resign_seat(game, seat)
    while game.abandoned and game.running:
        number = min(game.snapshot.state.still_in, key=lambda number: number in bots)
        _resign_seat(game, game.seated[number])
    if game.abandoned:
        text = "Everybody ran out of time, so this game has ended and does not count."
        for absent in still_in:
            _tell(game, game.seated[absent], NoticeType.TIMED_OUT, text)
    else:
        _tell(game, seat, NoticeType.TIMED_OUT, f"{_MISSED}, so you are out of this game.")


def _resign_seat(game: Game, seat: Seat) -> None:
    record_move(game, seat.number, RESIGN, Source.BOT if seat.bot else Source.TIMEOUT)


def _tell(game: Game, seat: Seat, type: NoticeType, text: str) -> None:
    if seat.owner_id:
        notices.tell(seat.owner_id, type, text, game.pk)
