"""A hard bot waits for its kernel, for as long as the clock would give a person."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.actions.changes import locked
from games.clock import due
from games.news.changes import wake_a_worker

STEP = timedelta(seconds=1)
LONGEST_SECONDS = 300


def wait_for_the_kernel(game_id: UUID, version: int) -> bool:
    """Put the server's move off by a step, unless the turn's time is used up."""
    with locked(game_id) as game:
        until = timezone.now() + STEP
        allowed = timedelta(seconds=min(game.turn_seconds, LONGEST_SECONDS))
        if game.version != version or game.paced_until is None or until > game.active_at + allowed:
            return False
        game.paced_until = max(game.paced_until, until)
        game.due_at, game.attempts = due.next_due(game, server_moves=True), 0
        game.save(update_fields=["paced_until", "due_at", "attempts"])
        wake_a_worker(game, [seat for seat, _ in due.server_seats(game)])
    return True
