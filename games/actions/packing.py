"""Packs a finished game's log into one value. Its events are then made again by the engine."""

import time
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.lib.claims import succeeds
from games.engine.history import Snapshot
from games.limits import SHORT_RESUME
from games.models import Game, PackedLog
from games.models.game import TO_PACK
from games.models.packed_log import Line, checksum_of
from games.queries import log

PACK_AFTER = timedelta(minutes=1)
CHECKPOINT_MOVES = 128
# A task this short holds up no bot that shares its queue, and lets a worker stop.
RUN_SECONDS = 0.25


def unpacked() -> QuerySet[Game]:
    return Game.objects.filter(TO_PACK)


def due() -> QuerySet[Game]:
    """Workers leave a game alone while its players are still looking at the result."""
    return unpacked().filter(active_at__lte=timezone.now() - PACK_AFTER)


def pack_for_a_while() -> bool:
    """Say whether more may be due."""
    stop_at = time.monotonic() + RUN_SECONDS
    while due().exists() and pack_next(due()):
        if time.monotonic() > stop_at:
            return True
    return False


def pack_next(games: QuerySet[Game]) -> bool:
    """Pack one of the games, or mark it as one that cannot be. False if none is free."""
    with transaction.atomic():
        free = games.select_for_update(no_key=True, skip_locked=True).order_by("active_at")
        if (game_id := free.values_list("pk", flat=True).first()) is None:
            return False
        if not succeeds(partial(_pack, game_id), f"Packing game {game_id}"):
            Game.objects.filter(pk=game_id).update(unpackable=True)
    return True


@transaction.atomic
def _pack(game_id: UUID) -> None:
    """Nothing that a client sees changes, so there is no new revision."""
    game = Game.objects.get(pk=game_id)
    played = list(log.entries(game))
    snapshot, lines = game.first_snapshot(), []
    for line, entry in zip(log.lines(game), played, strict=True):
        snapshot = snapshot.after(*line.step)
        if snapshot.last != entry:
            raise ValueError(f"The replay of move {entry.version} disagrees with the log.")
        lines.append(line._replace(checkpoint=_checkpoint(game, snapshot)))
    if snapshot != game.snapshot:
        raise ValueError("The replay does not end in the stored snapshot.")
    _store(game, lines, checksum_of(played))


def _checkpoint(game: Game, snapshot: Snapshot) -> dict[str, object] | None:
    """They are counted back from the end, where a client that was cut off resumes."""
    before_the_end = game.version - SHORT_RESUME - snapshot.version
    worthwhile = before_the_end >= 0 and snapshot.version > SHORT_RESUME
    return snapshot.to_dict() if worthwhile and before_the_end % CHECKPOINT_MOVES == 0 else None


def _store(game: Game, lines: list[Line], checksum: int) -> None:
    last_checkpoint = None
    if (index := game.version - SHORT_RESUME - 1) >= 0:
        last_checkpoint = lines[index].checkpoint
        lines[index] = lines[index]._replace(checkpoint=None)
    packed = PackedLog.of(lines, checksum)
    if packed.lines(1, game.version) != lines:
        raise ValueError("The packed log does not read as it was written.")
    packed.game = game
    packed.save(force_insert=True)
    deck = "".join(game.deck or ())
    game.packed = {"snapshot": game.snapshot_data, "checkpoint": last_checkpoint, "deck": deck}
    game.snapshot_data = game.deck = None
    game.save(update_fields=["packed", "snapshot_data", "deck"])
    game.moves.all().delete()
