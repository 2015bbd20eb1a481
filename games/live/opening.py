"""The events that a game's stream starts with."""

from collections.abc import Iterable, Iterator

from games.limits import SHORT_RESUME
from games.live.tables import views
from games.models import Game
from games.presenters.views import ViewBuilder
from games.queries.access import Viewer
from games.queries.replays import Past, following, from_checkpoint, past_snapshots

PART_MOVES = 32


def opening_events(game: Game, viewer: Viewer, last_seen: int | None) -> bytes | Iterator[bytes]:
    """The events, if they are cheap. Otherwise their parts, each made only when it is taken."""
    if last_seen == game.revision:
        return b""
    now = views([ViewBuilder.now(game)], viewer)
    behind = 0 if last_seen is None else game.revision - last_seen
    if last_seen is None or behind <= 1 or game.version == 0:
        return now

    def missed(pasts: Iterable[Past]) -> bytes:
        unseen = (past for past in pasts if last_seen < past[1] < game.revision)
        return views((ViewBuilder(game, *past) for past in unseen), viewer)

    # Each move takes a revision, so no earlier one can have been missed.
    first = max(game.version - behind + 1, 1)
    if behind <= SHORT_RESUME and (pasts := from_checkpoint(game, first, game.version)):
        return missed(pasts) + now

    def parts() -> Iterator[bytes]:
        part = list(past_snapshots(game, first, min(first + PART_MOVES - 1, game.version)))
        while part:  # It is empty if the game has been deleted.
            snapshot, _ = part[-1]
            if snapshot.version == game.version:
                yield missed(part) + now
                return
            yield missed(part)
            # A slow client holds only one snapshot while the next part waits.
            part.clear()
            part += following(game, snapshot, min(snapshot.version + PART_MOVES, game.version))

    return parts()
