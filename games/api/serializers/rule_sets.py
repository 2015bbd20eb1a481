"""Rule sets and house rules in words, and those that users save."""

from typing import Any

from rest_framework import serializers

from accounts.names import MAX_NAME, validate_private_name
from config.lib.http.paging import page_of
from config.lib.http.serializers import CharField, ChoiceField, IntegerField, RequestSerializer
from games.api.serializers.rulebook import RulebookSerializer
from games.api.serializers.rules import RuleChangesSerializer, RulesSerializer
from games.engine.powers import Power
from games.engine.rule_sets import RULE_SETS
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.presenters.options import GROUPS, OptionType


class PowerSerializer(serializers.Serializer[Any]):
    rank = serializers.CharField()
    power = ChoiceField(list(Power))
    wild = serializers.BooleanField(help_text="It is outside the order.")
    description = serializers.CharField()


class _RulesInWordsSerializer(serializers.Serializer[Any]):
    rules = RulesSerializer()
    order = serializers.ListField(
        child=serializers.CharField(), help_text="The ranks that are not wild, weakest first."
    )
    wild = serializers.ListField(child=serializers.CharField(), help_text="The other ranks.")
    powers = PowerSerializer(many=True)
    second_powers = PowerSerializer(many=True)


class RuleSetSerializer(_RulesInWordsSerializer):
    name = serializers.CharField()
    description = serializers.CharField()


class RuleValueSerializer(serializers.Serializer[Any]):
    value = serializers.CharField(help_text="A choice, a power, or `true` or `false`.")
    description = serializers.CharField()


class RuleOptionSerializer(serializers.Serializer[Any]):
    """One entry of `rules`. Its default is its value in the chosen rule set's `rules`."""

    name = serializers.CharField()
    group = ChoiceField(list(GROUPS), help_text="The part of a form where it belongs.")
    label = serializers.CharField()  # type: ignore[assignment]
    description = serializers.CharField()
    type = ChoiceField(list(OptionType), help_text="Leave out an option of an unknown type.")
    values = RuleValueSerializer(many=True, help_text="Empty for a number or a list of ranks.")
    minimum = serializers.IntegerField(allow_null=True)
    maximum = serializers.IntegerField(allow_null=True)


class RuleSetPageSerializer(type(page_of(RuleSetSerializer))):  # type: ignore[misc]
    options = RuleOptionSerializer(many=True, help_text="Every option, in the order of a form.")


class RuleDifferenceSerializer(serializers.Serializer[Any]):
    """One way in which rules differ from their rule set."""

    code = serializers.CharField(help_text="It never changes, so an app can translate by it.")
    option = serializers.CharField(help_text="The entry of `rules` that has the new value.")
    rank = serializers.CharField(allow_null=True, help_text="Where the option is a map, its key.")
    description = serializers.CharField(help_text="The difference in English.")


class _HouseRulesRequest(RequestSerializer):
    rule_set = ChoiceField(list(RULE_SETS), default="classic")
    rules = RuleChangesSerializer(required=False)


class DescribeRulesRequest(_HouseRulesRequest):
    players = IntegerField(
        default=MIN_PLAYERS,
        min_value=MIN_PLAYERS,
        max_value=MAX_PLAYERS,
        help_text="It decides the packs, and whether they can supply the deal.",
    )


class DescribedRulesSerializer(_RulesInWordsSerializer):
    rule_set = ChoiceField(list(RULE_SETS))
    differences = RuleDifferenceSerializer(many=True)
    rulebook = RulebookSerializer()


class SavedRuleSetRequest(_HouseRulesRequest):
    name = CharField(max_length=MAX_NAME, validators=[validate_private_name])


class SavedRuleSetSerializer(serializers.Serializer[Any]):
    """A user's own house rules. Send its `rule_set` and `rules` to open a table."""

    id = serializers.UUIDField()
    name = serializers.CharField()
    rule_set = ChoiceField(list(RULE_SETS))
    rules = RuleChangesSerializer(help_text="The options that were given.")
    differences = RuleDifferenceSerializer(many=True)
    created_at = serializers.DateTimeField()
