from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import ChoiceField
from games.engine.events import EventType
from games.engine.moves import MoveType


class RulebookRuleSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="No two rules of a rulebook share one.")
    text = serializers.CharField(help_text="The rule in English.")
    moves = serializers.ListField(
        child=ChoiceField(list(MoveType)), help_text="The types of move that it explains."
    )
    events = serializers.ListField(
        child=ChoiceField(list(EventType)), help_text="The types of event that it explains."
    )
    reasons = serializers.ListField(
        child=serializers.CharField(),
        help_text="Unless this is empty, it explains no event that has another `reason`.",
    )
    rank = serializers.CharField(allow_null=True, help_text="If it is about one rank alone.")


class RulebookSectionSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    title = serializers.CharField()
    rules = RulebookRuleSerializer(many=True)


class RulebookSerializer(serializers.Serializer[Any]):
    """A table's rules, in the order in which to read them."""

    sections = RulebookSectionSerializer(many=True)
