from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import ChoiceField, IntegerField, RequestSerializer
from games.api.serializers.rules import RankField
from games.engine.cards import ALL_RANKS
from games.engine.plan import Until
from games.limits import MAX_PLAN_MOVES
from games.models import Autopilot

_RANKS = "What the server may play, in order of preference."


def starting_autopilot_field() -> ChoiceField:
    return ChoiceField(
        Autopilot.starting_modes(),
        required=False,
        help_text="The mode that every person's seat starts in, unless their own preference does "
        "more. `off` by default.",
    )


class AutopilotRequest(RequestSerializer):
    """`ranks`, `moves`, `until` and `then` go with the mode `plan`."""

    mode = ChoiceField(
        Autopilot.values,
        help_text="`forced` covers a lone pick-up and a blind flip. `plan` adds plays of the "
        "listed ranks. `full` covers every move, and is refused in a rated game.",
    )
    ranks = serializers.ListField(
        child=RankField(),
        required=False,
        max_length=len(ALL_RANKS),
        help_text=f"{_RANKS} By default the order, hardest to shed first.",
    )
    moves = IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_PLAN_MOVES,
        help_text="How many plays it may make. 1 is a pre-move.",
    )
    until = ChoiceField(
        list(Until), required=False, help_text="`draw_empty` keeps the endgame for the player."
    )
    then = ChoiceField(
        ["forced", "previous"],
        required=False,
        help_text="What follows a plan that has run out: `forced` by default, or `previous` for "
        "the mode and plan that the seat had before.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["mode"] != Autopilot.PLAN and (extra := attrs.keys() - {"mode"}):
            errors = dict.fromkeys(sorted(extra), "Only the mode `plan` takes this.")
            raise serializers.ValidationError(errors, "not_allowed")
        return attrs


class PlanSerializer(serializers.Serializer[Any]):
    ranks = serializers.ListField(
        child=serializers.CharField(),
        allow_null=True,
        help_text=f"{_RANKS} Null follows the order, hardest to shed first.",
    )
    moves = serializers.IntegerField(allow_null=True, help_text="The plays left, if limited.")
    until = ChoiceField(list(Until))
