"""Taking a table's name off it, and those of its bots."""

from uuid import UUID

from games.actions.changes import locked, save_change
from games.actions.seating import name_bots
from games.models import Seat


def clear_name(game_id: UUID) -> None:
    with locked(game_id) as game:
        game.name, game.named_by = "", None
        bots = [seat for seat in game.seated if seat.bot]
        for bot in bots:
            bot.label = ""
        name_bots(bots)
        Seat.objects.bulk_update(bots, ["label"])
        save_change(game, "name", "named_by", activity=False)
