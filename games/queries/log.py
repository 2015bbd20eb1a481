"""The one reader of the move log. Nothing else knows whether it is in rows or packed.

A range includes both of its ends. Moves may be committed after a game's row was read, so a caller
that holds no lock on a running game gives `last`.
"""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from config.lib.db.compiled import Lookup
from games import models
from games.engine.history import Entry, Snapshot, Source
from games.engine.moves import Move, MoveType
from games.engine.record import Step
from games.models import Game, PackedLog
from games.models.move import CHECKPOINT_MOVES
from games.models.packed_log import Line

_packed_logs = Lookup(PackedLog.objects.all, "game")


def lines(game: Game, first: int = 1, last: int | None = None) -> list[Line]:
    if found := _lines_in_rows(game, first, last):
        return found
    packed = _packed(game, first, last)
    return packed.lines(first, _or_end(game, last)) if packed else []


def from_checkpoint(game: Game, first: int, last: int) -> tuple[Snapshot, list[Line]] | None:
    """A snapshot from shortly before `first`, and the lines from it on. None if there is none."""
    since = first - first % CHECKPOINT_MOVES
    if found := _lines_in_rows(game, since, last):
        return _with_start(game, since, found)
    packed = _packed(game, first, last)
    return _from_packed_checkpoint(game, packed, first, last) if packed else None


def entries(game: Game, first: int = 1, last: int | None = None) -> Iterator[Entry]:
    """The moves with their events, secrets included. Nothing is read until the first is taken."""
    if rows := [] if game.packed else list(_rows(game, first, last)):
        yield from (row.entry for row in rows)
    elif packed := _packed(game, first, last):
        # Events are what a move did, so the replay starts before the first that is wanted.
        start = _from_packed_checkpoint(game, packed, first - 1, _or_end(game, last))
        assert start is not None
        yield from (after.last for after, _ in replay(*start, first) if after.last)


def lines_with_entries(game: Game) -> list[tuple[Line, Entry | None]]:
    """The whole log, with each move's entry as it was stored. A packed log stores none."""
    found: list[tuple[Line, Entry | None]] = []
    for row in [] if game.packed else _rows(game, 1, None):
        entry = row.entry
        step = Step(entry.seat, entry.move, entry.source, entry.at)
        found.append((Line(row.version, row.revision, step, row.checkpoint), entry))
    return found or [(line, None) for line in lines(game)]


def replay(snapshot: Snapshot, lines: Iterable[Line], first: int) -> Iterator[tuple[Snapshot, int]]:
    """The snapshots from the version `first` on, each with the revision that it had."""
    for line in lines:
        if line.version > snapshot.version:
            snapshot = snapshot.after(*line.step)
        if line.version >= first:
            yield snapshot, line.revision


def first_of_type(game: Game, seat: int, kind: MoveType) -> Step | None:
    if row := game.moves.filter(seat=seat, move__type=kind).first():
        return Step(seat, Move.from_dict(row.move), Source(row.source), row.at)
    packed = _packed(game, 1, None) if game.finished_at else None
    steps = (line.step for line in (packed.lines(1, game.version) if packed else ()))
    return next((step for step in steps if (step.seat, step.move.type) == (seat, kind)), None)


def _from_packed_checkpoint(
    game: Game, packed: PackedLog, first: int, last: int
) -> tuple[Snapshot, list[Line]] | None:
    since = max((version for version in packed.checkpoints if version <= first), default=0)
    return _with_start(game, since, packed.lines(since, last))


def _with_start(game: Game, since: int, found: list[Line]) -> tuple[Snapshot, list[Line]] | None:
    if since == 0:
        return game.first_snapshot(), found
    checkpoint = found[0].checkpoint
    return (Snapshot.from_dict(game.rules, checkpoint), found) if checkpoint else None


def _packed(game: Game, first: int, last: int | None) -> PackedLog | None:
    """Ask this whenever rows are missing, as the game may have been packed since it was read."""
    packed = _packed_logs.first(game.pk) if max(first, 1) <= _or_end(game, last) else None
    if packed and game.packed and (checkpoint := game.packed["checkpoint"]):
        packed.checkpoints[checkpoint["last"]["version"]] = checkpoint
    return packed


def _or_end(game: Game, last: int | None) -> int:
    return game.version if last is None else last


def _lines_in_rows(game: Game, first: int, last: int | None) -> list[Line]:
    if game.packed:
        return []
    columns = ("version", "revision", "seat", "move", "source", "at", "checkpoint")
    rows = _rows(game, first, last).values_list(*columns)
    return [
        Line(version, revision, Step(seat, Move.from_dict(move), Source(source), at), checkpoint)
        for version, revision, seat, move, source, at, checkpoint in rows
    ]


def _rows(game: Game, first: int, last: int | None) -> QuerySet[models.Move]:
    versions = {"version__gte": first} if last is None else {"version__range": (first, last)}
    return models.Move.objects.filter(game=game.pk, **versions)
