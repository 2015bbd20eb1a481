"""Tables that wait for players."""

from django.db.models import QuerySet

from config.lib.refusals import Refusal
from games.models import Game, Status
from games.queries.lists import with_seats


def check_lobby(game: Game) -> None:
    if game.status == Status.CANCELLED:
        raise Refusal("cancelled", "This table was cancelled.")
    if game.dealt:
        raise Refusal("already_started", "The cards are already dealt.")


def public_tables(**filters: object) -> QuerySet[Game]:
    # This repeats the condition of the partial index `game_public`, so that the database uses it.
    unfinished = Game.objects.filter(finished_at__isnull=True).exclude(status=Status.CANCELLED)
    return with_seats(unfinished.filter(public=True, **filters)).defer("snapshot_data")
