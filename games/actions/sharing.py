"""Share links. No view shows the key, so neither action makes a revision."""

import secrets
from uuid import UUID

from accounts.models import User
from games.actions.changes import locked
from games.queries.access import check_finished, check_own


def open_link(game_id: UUID, user: User) -> str:
    """Return the game's share key, creating it if there is none."""
    with locked(game_id) as game:
        check_own(game, user)
        check_finished(game, "A share link")
        if not game.share_key:
            game.share_key = secrets.token_hex(16)
            game.save(update_fields=["share_key"])
    return game.share_key


def close_link(game_id: UUID, user: User) -> None:
    with locked(game_id) as game:
        check_own(game, user)
        check_finished(game, "A share link")
        game.share_key = ""
        game.save(update_fields=["share_key"])
