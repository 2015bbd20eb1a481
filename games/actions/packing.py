"""Packs a finished game's log into one value. Its events are then made again by the engine."""

from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.lib.claims import for_a_while, succeeds
from games.limits import SHORT_RESUME
from games.models import Game, PackedLog
from games.models.game import TO_PACK
from games.models.packed_log import checksum_of
from games.queries.verify import checked_replay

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
    return for_a_while(RUN_SECONDS, lambda: due().exists() and pack_next(due()))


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
    # Checkpoints are counted back from the end, where a client that was cut off resumes.
    # The last is kept in the game's own row, and the others in the log.
    versions = range(game.version - SHORT_RESUME, SHORT_RESUME, -CHECKPOINT_MOVES)
    lines, played, last_checkpoint = [], [], None
    for line, snapshot in checked_replay(game):
        assert snapshot.last is not None
        played.append(snapshot.last)
        checkpoint = snapshot.to_dict() if line.version in versions[1:] else None
        lines.append(line._replace(checkpoint=checkpoint))
        if line.version in versions[:1]:
            last_checkpoint = snapshot.to_dict()
    if snapshot != game.snapshot:
        raise ValueError("The replay does not end in the stored snapshot.")
    packed = PackedLog.of(lines, checksum_of(played))
    if packed.lines(1, game.version) != lines:
        raise ValueError("The packed log does not read as it was written.")
    packed.game = game
    packed.save(force_insert=True)
    deck = "".join(game.deck or ())
    game.packed = {"snapshot": game.snapshot_data, "checkpoint": last_checkpoint, "deck": deck}
    game.snapshot_data = game.deck = None
    game.save(update_fields=["packed", "snapshot_data", "deck"])
    game.moves.all().delete()
