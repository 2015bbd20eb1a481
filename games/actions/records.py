"""Storing a record as a finished game, and deleting it."""

from uuid import UUID

from django.db import transaction

from accounts.actions import receipts
from accounts.actions.users import lock_user
from accounts.models import User
from accounts.names import is_rude
from config.lib.refusals import Refusal
from games import limits
from games.actions.changes import locked
from games.clock.named import DAY
from games.engine.deal import deck_hash
from games.engine.history import is_void
from games.engine.record import EXTERNAL, Record
from games.models import Game, LeadUp, Move, Seat
from games.news import announce
from games.queries.access import check_visible


def import_record(owner: User, record: Record) -> Game:
    """Store a checked record. Its seats have no users, so it changes nobody's history."""
    game = Game(
        host=owner,
        imported=True,
        abandoned=record.abandoned,
        players=len(record.seats),
        rule_set=record.rule_set,
        options=record.rules.to_brief_dict(),
        format=record.rules.format,
        turn_seconds=DAY,
        pace_seconds=limits.DEFAULT_PACE_SECONDS,
        deck=record.deck,
        salt=record.salt or "",
        deck_hash=deck_hash(record.salt, record.deck) if record.salt and record.deck else "",
        position=record.position,
        from_frame=bool(record.earlier_moves),
        revision=len(record.moves) + 1,
        finished_at=record.moves[-1].at,
    )
    moves = []
    for snapshot in record.snapshots():
        if snapshot.last:
            moves.append(Move.leading_to(game, snapshot, snapshot.version + 1))
        elif game.from_frame:
            game.lead_up = LeadUp.of(record.earlier_moves, snapshot.state)
    game.set_snapshot(snapshot)
    game.void = record.abandoned or is_void(move.entry for move in moves)
    seats = [
        Seat(
            game=game,
            number=number,
            label=_fit_to_show(one.name, number),
            bot=one.level or "",
            external=one.bot == EXTERNAL,
        )
        for number, one in enumerate(record.seats)
    ]
    game.note_places(seats, snapshot.state)
    for move in moves:
        seats[move.seat].note_resignation(move.entry)
    with transaction.atomic():
        lock_user(owner)
        game.save(force_insert=True)
        if game.from_frame:
            game.lead_up.save(force_insert=True)
        game.seated = Seat.objects.bulk_create(seats)
        Move.objects.bulk_create(moves, batch_size=500)
        receipts.keep(game.pk)
        announce.after_commit(announce.GameChanged(game.pk, game.revision, [owner.pk]))
    return game


def _fit_to_show(name: str, number: int) -> str:
    """An import can be shared. An old record must still open, so a rude name is only replaced."""
    return f"Player {number + 1}" if is_rude(name) else name


def delete_import(game_id: UUID, user: User) -> None:
    with locked(game_id) as game:
        check_visible(game, user)  # Only its owner sees an import without a key.
        if not game.imported:
            raise Refusal("forbidden", "This game was played here. Only an import can be deleted.")
        game.delete()
        receipts.keep()
