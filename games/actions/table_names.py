"""Taking a table's name off it, and those of its bots."""

from uuid import UUID

from games.actions.changes import locked, save_change


def clear_name(game_id: UUID) -> None:
    with locked(game_id) as game:
        game.name, game.named_by = "", None
        for count, bot in enumerate((seat for seat in game.seated if seat.bot), start=1):
            bot.label = f"Bot {count}"
            bot.save(update_fields=["label"])
        save_change(game, "name", "named_by", activity=False)
