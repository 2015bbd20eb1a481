from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    RequestSerializer,
)
from games.api.serializers.engine_errors import reading
from games.engine.cards import ALL_RANKS, Rank, read_rank
from games.engine.errors import Invalid
from games.engine.rule_sets import house_rules
from games.engine.rules import OPTIONS, Rules
from games.presenters.options import OPTION_WORDS, Option, OptionType


class RankField(CharField):
    def to_internal_value(self, data: Any) -> Rank:
        try:
            return read_rank(super().to_internal_value(data))
        except Invalid as error:
            raise serializers.ValidationError(error.detail, "invalid_rank") from None


class _FewRanks(serializers.Field[Any, Any, Any, Any]):
    """Refuses a long list or map at once. DRF's own validator would read every item first."""

    max_length: int | None

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.max_length = len(ALL_RANKS)  # For the error's `params`.

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list | dict) and len(data) > len(ALL_RANKS):
            raise serializers.ValidationError(
                f"There are only {len(ALL_RANKS)} ranks.", "max_length"
            )
        return super().to_internal_value(data)


class RanksField(_FewRanks, serializers.ListField):
    child = RankField()


class ByRankField(_FewRanks, serializers.DictField):
    """A map whose keys are ranks, as people type them."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        by_rank: dict[str, Any] = {}
        for text, value in super().to_internal_value(data).items():
            try:
                rank = read_rank(text)
            except Invalid as error:
                raise serializers.ValidationError({text: error.detail}, "invalid_rank") from None
            if rank in by_rank:
                raise serializers.ValidationError(
                    {text: f"The rank {rank} is given twice."}, "duplicate"
                )
            by_rank[rank] = value
        return by_rank


def _field_for(option: Option) -> serializers.Field[Any, Any, Any, Any]:
    words = option.description
    match option.type:
        case OptionType.BOOLEAN:
            return BooleanField(help_text=words)
        case OptionType.CHOICE:
            return ChoiceField(list(option.values), help_text=words)
        case OptionType.INTEGER:
            assert option.maximum is not None
            return IntegerField(min_value=1, max_value=option.maximum, help_text=words)
        case OptionType.RANKS:
            return RanksField(help_text=words)
        case OptionType.POWER_BY_RANK:
            return ByRankField(child=ChoiceField(list(option.values)), help_text=words)
        case OptionType.RANKS_BY_RANK:
            return ByRankField(child=RanksField(), help_text=words)


class RulesSerializer(RequestSerializer):
    """Every option of a table."""

    # An empty map means none.
    as_sent = ("powers", "never_on", "also_on", "second_powers", "mimic_ranks")

    def get_fields(self) -> dict[str, Any]:
        return {name: _field_for(OPTION_WORDS[name]) for name in OPTIONS}


class RuleChangesSerializer(RulesSerializer):
    """Options that differ from the rule set's. Each map is replaced whole: `{}` means none."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


def read_rules(rule_set: str, players: int, changes: Mapping[str, Any] | None) -> Rules:
    """The rules that a body's `rules` make of a rule set, or a refusal that points into them."""
    with reading("/rules", "invalid_rules"):
        return house_rules(rule_set, players, changes)
