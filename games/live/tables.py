"""A game's stream: one view for each move, once and in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self
from uuid import UUID

from django.utils import timezone

from accounts.models import Device
from games.engine.history import Snapshot
from games.live.subscribers import Delivery, Subscriber, dismissal, event
from games.models import Game, OnAbsence, Seat
from games.presenters.views import ViewBuilder
from games.queries.access import Viewer
from games.queries.replays import following


class StreamPosition(NamedTuple):
    """A game as it was last read. Later moves are replayed from here."""

    revision: int
    snapshot: Snapshot | None  # None before the deal
    seated: list[Seat]

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.revision, game.snapshot if game.dealt else None, game.seated)


@dataclass(eq=False, slots=True)
class Watcher(Subscriber):
    game_id: UUID
    revision: int  # The last revision that it was sent.
    had_seat: bool
    opened_at: StreamPosition | None  # The hub clears this when it adds the watcher to a table.

    @classmethod
    def of(cls, game: Game, device: Device) -> Self:
        seated = game.seat_of(device.user) is not None
        return cls(device.user, device.pk, game.pk, game.revision, seated, StreamPosition.of(game))


class Table:
    """This process's watchers of one game."""

    __slots__ = ("position", "watchers")

    def __init__(self, position: StreamPosition) -> None:
        self.position = position
        self.watchers: set[Watcher] = set()

    def add(self, watcher: Watcher, position: StreamPosition) -> None:
        self.watchers.add(watcher)
        # The game moved on while the stream was opening.
        if position.revision < self.position.revision:
            self.position = position

    def catch_up(self, game: Game) -> list[Delivery]:
        """Build, for each watcher, the events that it has not been sent yet."""
        if game.revision <= self.position.revision:
            return []
        self._reuse_rules_and_seats(game)
        builders = self._builders_since_position(game)
        self.position = StreamPosition.of(game)
        over = game.over
        rendered: dict[tuple[Viewer, int], bytes] = {}  # All spectators share one entry.
        deliveries = []
        for watcher in self.watchers:
            if watcher.revision >= game.revision:
                continue
            viewer = Viewer.of(game, watcher.user)
            if not _may_stay(watcher, game, viewer):
                deliveries.append(dismissal(watcher))
                continue
            key = viewer, watcher.revision
            if key not in rendered:
                new = [builder for builder in builders if builder.revision > watcher.revision]
                rendered[key] = views(new, viewer)
            watcher.revision, watcher.had_seat = game.revision, viewer.seat is not None
            deliveries.append(Delivery(watcher, rendered[key], over))
        return deliveries

    def _reuse_rules_and_seats(self, game: Game) -> None:
        """Save a query for most moves. They change no seat, unless they give one a place."""
        revision, before, seated = self.position
        if before is None:
            return
        game.rules = before.state.rules
        only_moves = game.revision - revision == game.version - before.version
        same_places = game.snapshot.state.places == before.state.places
        if only_moves and same_places and not _moves_change(game, seated):
            game.seated = seated

    def _builders_since_position(self, game: Game) -> list[ViewBuilder]:
        """One builder for each view that follows `self.position`, oldest first."""
        revision, snapshot, _ = self.position
        builders = []
        if game.revision > revision + 1 and game.version > (snapshot.version if snapshot else 0):
            before = snapshot or game.first_snapshot()
            for after, moved_at in following(game, before, game.version):
                if moved_at > revision + 1:  # Another change came first, such as the deal.
                    builders.append(ViewBuilder(game, before, moved_at - 1))
                revision, before = moved_at, after
                builders.append(ViewBuilder(game, after, revision))
        return builders if revision == game.revision else [*builders, ViewBuilder.now(game)]


def _moves_change(game: Game, seated: list[Seat]) -> bool:
    """Whether a move may use up a plan, end a holiday, or bring in or dismiss a stand-in."""
    plans = any(seat.current_plan for seat in seated)
    now = timezone.now()
    holidays = game.pauses and any(seat.user and seat.user.is_away(now) for seat in seated)
    return plans or holidays or game.on_absence == OnAbsence.STAND_IN


def _may_stay(watcher: Watcher, game: Game, viewer: Viewer) -> bool:
    if viewer.seat is not None:
        return True
    # Blocks are checked as the stream opens. Here they would cost each move a query a spectator.
    return not watcher.had_seat and (game.public or game.league is not None)


def views(builders: Iterable[ViewBuilder], viewer: Viewer) -> bytes:
    return b"".join(event(b"game", each.view(viewer), each.revision) for each in builders)
