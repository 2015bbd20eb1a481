"""Every change to a game begins with `locked` and ends with `save_change`.

Locks are taken in one order: users by id, one game, its rematch, then ratings by user id. All are
`no_key`, as a plain FOR UPDATE would deadlock with the key locks that foreign keys take.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.actions.users import lock_user
from accounts.models import User
from config.lib.db import compiled
from games.clock import due
from games.engine.history import Entry
from games.models import Game, Move, Seat
from games.news.attention import attend
from games.news.changes import tell_change
from games.notify import outbox
from games.queries.access import no_such_game

_ALWAYS_SAVED = ("revision", "active_at", "automatic", "due_at", "unattended", "attempts")
_locking = compiled.Lookup(lambda: Game.objects.defer("deck").select_for_update(no_key=True), "id")


@contextmanager
def locked(game_id: UUID, *, user: User | None = None) -> Iterator[Game]:
    """Open a transaction and lock the game.

    Pass `user` if they may take a seat: they are then locked first.
    """
    with transaction.atomic():
        if user:
            lock_user(user)
        game = _locking.first(game_id)
        if game is None:
            raise no_such_game()
        yield game


def save_change(
    game: Game,
    *fields: str,
    activity: bool = True,
    also_tell: Sequence[UUID] = (),
    dealt: bool = False,
    logged: Entry | None = None,
) -> None:
    """Store the named fields of a locked game as its next revision.

    Without `activity`, the game keeps its place in its players' lists. `also_tell` are users who
    have just lost their seat. `dealt` says that the change is the deal. `logged` is the move that
    made the change, to append to the log.
    """
    server_seats = note_automatic(game)
    game.revision += 1
    if activity:
        game.active_at = timezone.now()
    game.due_at, game.attempts = due.next_due(game, server_moves=bool(server_seats)), 0
    game.unattended = bool(server_seats) and not attend(game)
    compiled.run(
        compiled.updating(game, [*fields, *_ALWAYS_SAVED]),
        compiled.inserting(Move.leading_to(game, game.snapshot, game.revision)) if logged else None,
        outbox.recording_turn(game) if dealt or logged else None,
    )
    if game.over and activity:
        game.seats.update(over_at=game.active_at)
    tell_change(game, server_seats, also_tell, logged)


def note_automatic(game: Game) -> list[Seat]:
    """Set `automatic`, and return the seats whose next move the server makes."""
    server_seats = [seat for seat, _ in due.server_seats(game)]
    game.automatic = game.waiting & sum({1 << seat.number for seat in server_seats})
    return server_seats
