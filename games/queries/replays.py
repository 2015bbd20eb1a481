"""Rebuilds a game's earlier states by running the engine over its log."""

from collections.abc import Iterator
from itertools import accumulate
from typing import TypeAlias

from django.core.cache import cache

from games.engine.history import Snapshot
from games.engine.record import Occupant, Record
from games.models import Game
from games.queries import log

_CACHE_SECONDS = 60

Past: TypeAlias = tuple[Snapshot, int]  # A snapshot, and the revision that it had.


def past_snapshots(game: Game, first: int, last: int) -> Iterator[Past]:
    """From version `first` to `last`, in one pass over the log."""
    if first == 0:
        yield game.first_snapshot(), _revision_as_dealt(game)
        first = 1
    if first > last:
        return
    start = cache.get(_cache_key(game, first - 1))
    nearby = following(game, start, last) if start else from_checkpoint(game, first, last)
    for past in nearby or log.replay(game.first_snapshot(), log.lines(game, 1, last), first):
        if past[0].version == last < game.version:
            # The next page can start from here. A log only grows, so this never goes stale.
            cache.set(_cache_key(game, last), past[0], _CACHE_SECONDS)
        yield past


def from_checkpoint(game: Game, first: int, last: int) -> Iterator[Past] | None:
    """The same from a version above 0, or None if that would take a long replay."""
    start = log.from_checkpoint(game, first, last)
    return log.replay(*start, first) if start else None


def following(game: Game, snapshot: Snapshot, last: int) -> Iterator[Past]:
    """Those after a snapshot that the caller already has, up to the version `last`."""
    first = snapshot.version + 1
    return log.replay(snapshot, log.lines(game, first, last), first)


def _cache_key(game: Game, version: int) -> str:
    return f"snapshot:{game.pk}:{version}"


def _revision_as_dealt(game: Game) -> int:
    """The last revision before the first move."""
    opening = log.lines(game, 1, 1) if game.version else []
    return opening[0].revision - 1 if opening else game.revision


def record_of(game: Game) -> Record:
    """The record holds every secret, so call this only for a finished game."""
    steps = [line.step for line in log.lines(game)]
    # Servers' clocks differ and get set back, but a record's times must be in order.
    times = accumulate((step.at for step in steps), max)
    return Record(
        rule_set=game.rule_set,
        rules=game.rules,
        seats=[Occupant(seat.name, seat.shown_bot) for seat in game.seated],
        deck=game.stored_deck,
        salt=game.salt or None,
        position=game.position,
        earlier_moves=game.led_up_by,
        moves=[step._replace(at=at) for step, at in zip(steps, times, strict=True)],
        places=[seat.place for seat in game.seated],
        abandoned=game.abandoned,
    )
