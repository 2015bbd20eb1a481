"""Taking a table's name off it, and those of its bots."""

from uuid import UUID

from accounts.models import User
from games.actions.batches import BATCH, Chore
from games.actions.changes import locked, save_change

NAMES_IN_A_REQUEST = 100


def clear_name(game_id: UUID) -> None:
    with locked(game_id) as game:
        game.name, game.named_by = "", None
        for count, bot in enumerate((seat for seat in game.seated if seat.bot), start=1):
            bot.label = f"Bot {count}"
            bot.save(update_fields=["label"])
        save_change(game, "name", "named_by", activity=False)


def each_name_by(user: User, in_request: bool) -> Chore:
    """The newest come first, as strangers may be looking at them."""
    ids = user.named_tables.order_by("-created_at").values_list("pk", flat=True)
    limit = NAMES_IN_A_REQUEST if in_request else BATCH
    return Chore(lambda without: list(ids.exclude(pk__in=without)[:limit]), clear_name)
