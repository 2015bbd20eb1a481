from typing import Any

from rest_framework import serializers

from accounts.names import MAX_NAME, validate_name
from config.lib.http.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    RequestSerializer,
)
from config.lib.refusals import invalid
from games.api.serializers.autopilot import starting_autopilot_field
from games.api.serializers.clocks import ClockRequest, ClockSerializer, read_clock
from games.api.serializers.engine_errors import reading
from games.api.serializers.rule_sets import RuleDifferenceSerializer
from games.api.serializers.rules import RuleChangesSerializer, RulesSerializer
from games.api.serializers.tables import pace_field
from games.clock.named import CLOCKS
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import MIN_PLAYERS
from games.models import Autopilot
from games.models import Status as GameStatus
from leagues.limits import MAX_ROUNDS, MAX_TABLE_SIZE
from leagues.models import Status


class NewLeagueRequest(ClockRequest):
    name = CharField(
        max_length=MAX_NAME,
        validators=[validate_name],
        help_text="It follows the rule for people's names.",
    )
    rounds = IntegerField(default=5, min_value=1, max_value=MAX_ROUNDS)
    table_size = IntegerField(
        default=4,
        min_value=MIN_PLAYERS,
        max_value=MAX_TABLE_SIZE,
        help_text="The most seats at a table. With 2, an odd number makes one table of three.",
    )
    play = BooleanField(default=True, help_text="The organiser enters too.")
    rule_set = ChoiceField(list(RULE_SETS), default="classic")
    rules = RuleChangesSerializer(required=False)
    starting_autopilot = starting_autopilot_field()
    pace_seconds = pace_field()
    rated = BooleanField(default=False, help_text="It takes an unchanged rule set, and no bots.")


def read_terms(body: dict[str, Any]) -> dict[str, Any]:
    """Check the rules for every size of table that a round may need."""
    rule_set, changes = body["rule_set"], body.pop("rules", {})
    for players in range(MIN_PLAYERS, max(body["table_size"], MIN_PLAYERS + 1) + 1):
        with reading("/rules", "invalid_rules"):
            rules = house_rules(rule_set, players, changes)
        if body["rated"] and rules != house_rules(rule_set, players):
            raise invalid("/rated", "A rated league takes an unchanged rule set.", "not_allowed")
    return body | read_clock(body) | {"rule_changes": changes}


class JoinLeagueRequest(RequestSerializer):
    code = CharField(max_length=64, help_text="Case and spaces do not matter.")


class LeagueInviteSerializer(ClockSerializer):
    """What someone with a league's code sees before joining."""

    id = serializers.UUIDField()
    name = serializers.CharField()
    status = ChoiceField(Status.values)
    organiser_name = serializers.CharField(allow_null=True)
    entrants = serializers.IntegerField(help_text="How many are active.")
    round = serializers.IntegerField(help_text="The latest that has begun, or 0.")
    rounds = serializers.IntegerField()
    table_size = serializers.IntegerField()
    rule_set = ChoiceField(list(RULE_SETS))
    rules = RulesSerializer(help_text="At a table of `table_size`.")
    differences = RuleDifferenceSerializer(many=True, help_text="From the rule set.")
    rated = serializers.BooleanField()
    clock = ChoiceField(list(CLOCKS), allow_null=True, help_text="Its name, if it has one.")
    starting_autopilot = ChoiceField(Autopilot.starting_modes())
    pace_seconds = serializers.FloatField()


class LeagueSummarySerializer(LeagueInviteSerializer):
    """A league as a row of a list."""

    organiser = serializers.UUIDField(allow_null=True)
    invite_code = serializers.CharField()
    invite_url = serializers.CharField(help_text="A path, if the server has no public URL.")
    created_at = serializers.DateTimeField()


class LeagueStandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equals share one.")
    user = serializers.UUIDField(allow_null=True, help_text="Null for a deleted account.")
    name = serializers.CharField()
    bot = serializers.BooleanField()
    active = serializers.BooleanField(help_text="The next round seats them.")
    games = serializers.IntegerField(help_text="Those that gave them a place, unless abandoned.")
    points = serializers.FloatField(help_text="For each game, the share of opponents behind them.")
    opponents_points = serializers.FloatField(help_text="Summed over those games. It breaks ties.")
    wins = serializers.IntegerField(help_text="First places.")
    losses = serializers.IntegerField(help_text="Last places.")


class LeagueTableSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    game = serializers.UUIDField()
    status = ChoiceField(GameStatus.values)
    users = serializers.ListField(
        child=serializers.UUIDField(), help_text="In the order of seats, without deleted accounts."
    )
    still_in = serializers.ListField(
        child=serializers.UUIDField(), help_text="Those with no place yet."
    )
    winner = serializers.UUIDField(
        allow_null=True, help_text="Null until someone is first, and if it is abandoned."
    )


class LeagueSerializer(LeagueSummarySerializer):
    """A league, with its standings and all its games."""

    standings = LeagueStandingSerializer(many=True, help_text="Best first.")
    tables = LeagueTableSerializer(many=True, help_text="Of every round, earliest first.")
