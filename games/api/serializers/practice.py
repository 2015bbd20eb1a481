"""Playing on from a frame of a finished game."""

from typing import Any

from accounts.models import User
from config.lib.http.serializers import CharField, IntegerField, RequestSerializer, UUIDField
from config.lib.rate_limits import spend
from config.lib.refusals import invalid
from games.actions.tables import Terms
from games.api.serializers.clocks import read_clock
from games.api.serializers.rules import read_rules
from games.models import Game
from games.queries.access import shared_game, unless_deleted
from games.queries.practice import frame_of


class FromRequest(RequestSerializer):
    """A frame of a finished game, to practise from."""

    game = UUIDField()
    version = IntegerField(min_value=0, help_text="After this move. Any but the game's last.")
    seat = IntegerField(min_value=0, help_text="The caller's. It must still be in.")
    key = CharField(required=False, allow_blank=True, max_length=64, help_text="A share link's.")


def read_practice_terms(body: dict[str, Any], user: User) -> Terms:
    """Read a `NewGameRequest` that has `from`."""
    origin = body.pop("from")
    for name in "position", "invite", "rated":
        if body.get(name):
            raise invalid(f"/{name}", "Leave this out of a game that has `from`.", "not_allowed")
    game, _ = shared_game(origin["game"], user, origin.get("key", ""))
    spend("practice_games", str(user.pk))
    with unless_deleted(game):
        frame = frame_of(game, origin["version"], origin["seat"])
    _check_same_rules(body, game)
    if body.get("players", game.players) != game.players:
        detail = f"That game has {game.players} seats."
        raise invalid("/players", detail, "wrong_count", count=game.players)
    if len(body.get("bots", ())) != (others := game.players - 1):
        detail = f"Give {others}: a level for each other seat in order, even one that is out."
        raise invalid("/bots", detail, "wrong_count", count=others)
    same = {"rule_set": game.rule_set, "rules": game.rules, "players": game.players}
    return Terms(**{**body, **read_clock(body), **same, "frame": frame})


def _check_same_rules(body: dict[str, Any], game: Game) -> None:
    detail = "Practice from a frame keeps that game's rules. Leave this out."
    # Generated clients send the default even when nobody chose it.
    if body["rule_set"] not in (game.rule_set, "classic"):
        raise invalid("/rule_set", detail, "not_allowed")
    asked = game.rules.to_dict() | body.get("rules", {})
    if read_rules(game.rule_set, game.players, asked).to_dict() != game.rules.to_dict():
        raise invalid("/rules", detail, "not_allowed")
