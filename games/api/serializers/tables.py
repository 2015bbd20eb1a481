from typing import Any

from rest_framework import serializers

from accounts.models import User
from accounts.names import MAX_NAME, validate_bots_name, validate_name
from accounts.queries import current_id
from config.lib.http.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    FloatField,
    IntegerField,
    RequestSerializer,
    UUIDField,
)
from config.lib.refusals import invalid
from games import limits
from games.actions.tables import Terms
from games.api.serializers.autopilot import starting_autopilot_field
from games.api.serializers.clocks import ClockRequest, on_absence_field, read_clock
from games.api.serializers.engine_errors import reading
from games.api.serializers.positions import PositionSerializer
from games.api.serializers.practice import FromRequest, read_practice_terms
from games.api.serializers.rule_sets import RuleDifferenceSerializer
from games.api.serializers.rulebook import RulebookSerializer
from games.api.serializers.rules import RuleChangesSerializer, read_rules
from games.api.serializers.terms import TermsSerializer
from games.bots import LEVELS, SLOW_LEVELS, loading
from games.engine.position import check_position
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.models import OnAbsence, Status

MAX_SEED = 2**53 - 1  # JavaScript would round a larger one.


def _check_level(level: str) -> None:
    if level in SLOW_LEVELS and not loading.is_installed():
        raise serializers.ValidationError(
            f"Medium and hard bots are off. {loading.NOT_INSTALLED}", "unavailable"
        )


def pace_field() -> FloatField:
    return FloatField(
        default=limits.DEFAULT_PACE_SECONDS,
        min_value=0,
        max_value=limits.MAX_PACE_SECONDS,
        help_text="The wait before a bot's or a forced move, so that people can follow.",
    )


class NewGameRequest(ClockRequest):
    as_sent = ("position",)
    name = CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_NAME,
        validators=[validate_name],
        help_text="The table's. It follows the rule for people's names.",
    )
    invite = serializers.ListField(
        child=UUIDField(),
        required=False,
        max_length=MAX_PLAYERS - 1,
        help_text="People with whom the caller has shared a table. A seat is held for each.",
    )
    rule_set = ChoiceField(list(RULE_SETS), default="classic")
    rules = RuleChangesSerializer(required=False)
    bots = serializers.ListField(
        child=ChoiceField(LEVELS, validators=[_check_level]),
        required=False,
        max_length=MAX_PLAYERS - 1,
        help_text="A level for each bot seat.",
    )
    bot_names = serializers.ListField(
        child=CharField(max_length=MAX_NAME, validators=[validate_bots_name]),
        required=False,
        max_length=MAX_PLAYERS - 1,
        help_text="A name for each of `bots`. They are filtered as people's names are.",
    )
    players = IntegerField(
        required=False,
        min_value=MIN_PLAYERS,
        max_value=MAX_PLAYERS,
        help_text="All seats, bots included. By default the position's, or as many as are needed.",
    )
    on_absence = on_absence_field()
    starting_autopilot = starting_autopilot_field()
    pace_seconds = pace_field()
    public = BooleanField(default=False, help_text="Strangers may join and watch.")
    position = PositionSerializer(required=False)
    seed = IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEED,
        help_text="The deal, the order of seats and the choices of `easy` and `normal` bots "
        "follow from it. It makes a practice game.",
    )
    rated = BooleanField(
        default=False, help_text="It takes an unchanged rule set, and no bots, position or seed."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"from": FromRequest(required=False)}  # It is a keyword.


def read_terms(body: dict[str, Any], user: User) -> Terms:
    """Check the fields of a `NewGameRequest` against each other."""
    if body.get("bot_names") and len(body["bot_names"]) != (count := len(body.get("bots", []))):
        detail = f"Give {count}: a name for each of `bots`."
        raise invalid("/bot_names", detail, "wrong_count", count=count)
    if body["rated"] and "seed" in body:
        raise invalid("/seed", "A rated game takes no seed.", "not_allowed")
    if "from" in body:
        return read_practice_terms(body, user)
    bots, position = body.get("bots", []), body.get("position")
    invite = list(dict.fromkeys(map(current_id, body.get("invite", []))))
    needed = min(max(1 + len(bots) + len(invite), MIN_PLAYERS), MAX_PLAYERS)
    seats = len(position["seats"]) if position else needed
    players = body.get("players", seats)
    if position and players != seats:
        raise invalid("/players", f"The position has {seats} seats.", "wrong_count", count=seats)
    if len(bots) > (room := players - 1):
        detail = f"{players} seats hold you and at most {room} more."
        raise invalid("/bots", detail, "max_length", max_length=room)
    if len(invite) > (room := room - len(bots)):
        detail = f"{players} seats leave room for {room} besides you and the bots."
        raise invalid("/invite", detail, "max_length", max_length=room)
    rules = read_rules(body["rule_set"], players, body.get("rules"))
    if position:
        with reading("/position", "invalid_position"):
            check_position(rules, position)
    if body["rated"] and (bots or position or rules != house_rules(body["rule_set"], players)):
        raise invalid(
            "/rated",
            "A rated game takes an unchanged rule set, no bots and no position.",
            "not_allowed",
        )
    if body["rated"] and body.get("on_absence") == OnAbsence.STAND_IN:
        raise invalid("/on_absence", "A rated game takes no stand-in.", "not_allowed")
    return Terms(
        **{**body, **read_clock(body), "rules": rules, "players": players, "invite": invite}
    )


class JoinRequest(RequestSerializer):
    """Either a `code` or an `id`."""

    code = CharField(required=False, max_length=64, help_text="Case and spaces do not matter.")
    id = UUIDField(required=False, help_text="A public table, or one that invited the caller.")

    one_of = ("code", "id")


class StartRequest(RequestSerializer):
    fill_with = ChoiceField(
        LEVELS,
        required=False,
        validators=[_check_level],
        help_text="Bots of this level take the empty seats.",
    )


class KickRequest(RequestSerializer):
    user = UUIDField()


class InviteSerializer(TermsSerializer):
    """What an invited person sees before joining."""

    id = serializers.UUIDField()
    status = ChoiceField(Status.values)
    name = serializers.CharField(allow_null=True, help_text="The table's, if it has one.")
    rated = serializers.BooleanField()
    host_name = serializers.CharField(allow_null=True)
    host_bot = serializers.BooleanField(help_text="The host is a bot account.")
    rule_set = ChoiceField(list(RULE_SETS))
    differences = RuleDifferenceSerializer(many=True, help_text="From the rule set.")
    players = serializers.IntegerField()
    open_seats = serializers.IntegerField(help_text="Empty, and not held for someone else.")
    rulebook: RulebookSerializer | None = RulebookSerializer(
        required=False, help_text="Always in the answer to an invite code, and never in a list."
    )
