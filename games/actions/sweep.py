"""Finds the games that are due. Tasks only wake a worker; `due_at` decides what happens."""

from config.lib.claims import Backoff, try_due
from config.lib.queues import enqueue
from games.models import Game

BATCH = 100


def sweep() -> None:
    games = Game.objects.only("version", "attempts", "unattended").order_by("unattended", "due_at")
    if try_due(games, _wake_a_worker, Backoff(), BATCH) == BATCH:
        # The next sweep queues behind this batch, so live games' tasks run in between.
        enqueue("games.sweep")


def _wake_a_worker(game: Game) -> None:
    queue = "unattended" if game.unattended else "games"
    enqueue("games.advance", str(game.pk), game.version, queue=queue)
