"""Every move goes through `record_move`, be it a person's, a bot's or a time-out."""

from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.actions import holidays, jobs
from accounts.models import User
from config.lib.db import compiled
from config.lib.refusals import Refusal, invalid
from games.actions import autopilot, outages, voiding
from games.actions.changes import locked, save_change
from games.clock.moves import after_move
from games.clock.stored import CLOCK_FIELDS, clock_of, pauses_of, set_clock
from games.engine.errors import IllegalMove, Invalid
from games.engine.history import Entry, Source
from games.engine.legal import check_phase, check_shape
from games.engine.moves import VERSIONLESS_MOVES, Move, MoveType
from games.models import Game, NoticeType, Status
from games.notify import notices
from games.queries import log
from games.queries.access import check_dealt, own_seat
from games.signals import game_finished, league_seat_placed


class StaleVersion(Refusal):
    def __init__(self, game: Game, version: int | None) -> None:
        super().__init__(
            "stale_version",
            f"The game is at version {game.version}, not {version}. Choose again from "
            "the view in `game`.",
        )
        self.game = game


def make_move(game_id: UUID, user: User, move: Move, version: int | None) -> Game:
    """A person's move, made while looking at `version`. A retry succeeds and changes nothing."""
    away = user.is_away(timezone.now())
    with locked(game_id, user=user if away else None) as game:
        coming_back = holidays.end_now(user) if away else None
        seat = own_seat(game, user).number
        check_dealt(game)
        outages.spare_banks(game)
        try:
            _record_if_current(game, seat, move, version)
            if coming_back:
                text = "Your move ended your holiday, so your clocks run again in every game."
                notices.tell(user.pk, NoticeType.HOLIDAY_ENDED, text, game.pk)
        except Refusal:
            # Repeating a stored move is always refused, so only a refusal needs the check for a
            # retry.
            if not _already_made(game, seat, move, version):
                raise
            if coming_back:  # The move may be older than the holiday.
                transaction.set_rollback(True)
    if coming_back:
        jobs.begin(coming_back)
    return game


def _record_if_current(game: Game, seat: int, move: Move, version: int | None) -> None:
    try:
        check_shape(game.rules, move)
        check_phase(game.snapshot.state, move)
        if move.type not in VERSIONLESS_MOVES and version != game.version:
            raise StaleVersion(game, version)
        record_move(game, seat, move, Source.PLAYER)
    except IllegalMove as illegal:
        raise Refusal(illegal.code, illegal.detail) from None
    except Invalid as error:
        raise invalid(error.pointer, error.detail) from None


def record_move(game: Game, seat: int, move: Move, source: Source) -> None:
    """Apply a move to a locked game and append it to the log, or raise `IllegalMove`."""
    after = game.snapshot.after(seat, move, source, timezone.now())
    assert after.last is not None
    bots = {taken.number for taken in game.seated if taken.bot}
    clock = after_move(clock_of(game), after, bots, partial(pauses_of, game))

    game.set_snapshot(after)
    set_clock(game, clock)
    fields = ["snapshot_data", "version", "status", "waiting", *CLOCK_FIELDS]
    placed = _store_places(game, after.last)
    autopilot.after_move(game, after.last)
    if game.status == Status.FINISHED:
        game.finished_at = after.last.at
        game.void = game.abandoned or voiding.ends_void(game, after.last)
        fields += ["finished_at", "void", "abandoned"]
    save_change(game, *fields, logged=after.last)
    if game.status == Status.FINISHED:
        game_finished.send(Game, game=game)
    if placed and game.league:
        league_seat_placed.send(Game, game=game)


def _store_places(game: Game, move: Entry) -> bool:
    """Return whether the move gave any seat its place."""
    placed = False
    for seat, place in zip(game.seated, game.snapshot.state.places, strict=True):
        if seat.place != place:
            seat.place = place
            seat.note_resignation(move)
            compiled.update(seat, ["place", "gave_up"])
            placed = True
    return placed


def _already_made(game: Game, seat: int, move: Move, version: int | None) -> bool:
    if move.type in VERSIONLESS_MOVES:
        made = log.first_of_type(game, seat, move.type)
    else:
        its_version = (version or 0) + 1
        made = next((line.step for line in log.lines(game, its_version, its_version)), None)
    if made and move.type == MoveType.READY and not move.face_up:
        move = replace(move, face_up=tuple(game.first_snapshot().state.players[seat].face_up))
    return made is not None and made.seat == seat and made.move.same_as(move)
