from typing import Any

from rest_framework import serializers

from accounts.models import User
from accounts.names import MAX_NAME, validate_name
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
from games.api.serializers.clocks import (
    ClockRequest,
    TableClockSerializer,
    on_absence_field,
    read_clock,
)
from games.api.serializers.engine_errors import reading
from games.api.serializers.positions import PositionSerializer
from games.api.serializers.practice import FromRequest, read_practice_terms
from games.api.serializers.rule_sets import RuleDifferenceSerializer
from games.api.serializers.rules import RuleChangesSerializer, RulesSerializer
from games.bots import LEVELS, SLOW_LEVELS, loading
from games.engine.position import check_position
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.models import OnAbsence, Status


def _check_level(level: str) -> None:
    if level in SLOW_LEVELS and not loading.is_installed():
        raise serializers.ValidationError(
            f"Hard bots are off. {loading.NOT_INSTALLED}", "unavailable"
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
    players = IntegerField(
        required=False,
        min_value=MIN_PLAYERS,
        max_value=MAX_PLAYERS,
        help_text="All seats, bots included. By default the position's, or as many as are needed.",
    )
    on_absence = on_absence_field()
    pace_seconds = FloatField(
        default=limits.DEFAULT_PACE_SECONDS,
        min_value=0,
        max_value=limits.MAX_PACE_SECONDS,
        help_text="The wait before a bot's or a forced move, so that people can follow.",
    )
    public = BooleanField(default=False, help_text="Strangers may join and watch.")
    position = PositionSerializer(required=False)
    rated = BooleanField(
        default=False, help_text="It takes an unchanged rule set, no bots and no position."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"from": FromRequest(required=False)}  # It is a keyword.


def read_terms(body: dict[str, Any], user: User) -> Terms:
    """Check the fields of a `NewGameRequest` against each other."""
    if "from" in body:
        return read_practice_terms(body, user)
    bots, position = body.get("bots", []), body.get("position")
    invite = list(dict.fromkeys(body.get("invite", [])))
    needed = min(max(1 + len(bots) + len(invite), MIN_PLAYERS), MAX_PLAYERS)
    seats = len(position["seats"]) if position else needed
    players = body.get("players", seats)
    if position and players != seats:
        raise invalid("/players", f"The position has {seats} seats.", "wrong_count", count=seats)
    if len(bots) >= players:
        raise invalid(
            "/bots",
            f"{players} seats hold you and at most {players - 1} more.",
            "max_length",
            max_length=players - 1,
        )
    if len(invite) > (room := players - 1 - len(bots)):
        raise invalid(
            "/invite",
            f"{players} seats leave room for {room} besides you and the bots.",
            "max_length",
            max_length=room,
        )
    with reading("/rules", "invalid_rules"):
        rules = house_rules(body["rule_set"], players, body.get("rules"))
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

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError(
                {"code": "Give either an invite code or an id."}, "one_of"
            )
        return attrs


class StartRequest(RequestSerializer):
    fill_with = ChoiceField(
        LEVELS,
        required=False,
        validators=[_check_level],
        help_text="Bots of this level take the empty seats.",
    )


class KickRequest(RequestSerializer):
    user = UUIDField()


class InviteSerializer(TableClockSerializer):
    """What an invited person sees before joining."""

    id = serializers.UUIDField()
    status = ChoiceField(Status.values)
    name = serializers.CharField(allow_null=True, help_text="The table's, if it has one.")
    rated = serializers.BooleanField()
    host_name = serializers.CharField(allow_null=True)
    rule_set = ChoiceField(list(RULE_SETS))
    rules = RulesSerializer()
    differences = RuleDifferenceSerializer(many=True, help_text="From the rule set.")
    pace_seconds = serializers.FloatField()
    practice = serializers.BooleanField()
    players = serializers.IntegerField()
    open_seats = serializers.IntegerField()
