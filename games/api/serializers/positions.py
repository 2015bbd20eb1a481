from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import (
    BooleanField,
    ChoiceField,
    IntegerField,
    ListField,
    RequestSerializer,
)
from games.api.serializers.cards import MAX_CARDS, CardsField
from games.api.serializers.moves import CALLS
from games.api.serializers.rules import RankField
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS


class PositionSeatSerializer(RequestSerializer):
    as_sent = ("hand", "face_up", "face_down")
    hand = CardsField(required=False)
    face_up = CardsField(required=False, help_text="At most `row_size`.")
    face_down = CardsField(required=False, help_text="At most `row_size`, from slot 0.")


class PositionSerializer(RequestSerializer):
    """Where a practice game starts. It may leave cards out."""

    as_sent = ("pile", "draw")
    seats: serializers.ListSerializer[Any] = serializers.ListSerializer(
        child=PositionSeatSerializer(), min_length=MIN_PLAYERS, max_length=MAX_PLAYERS
    )
    pile = CardsField(required=False, help_text="Bottom first.")
    draw = CardsField(required=False, help_text="Top first.")
    turn = IntegerField(required=False, min_value=0, max_value=MAX_PLAYERS - 1)
    direction = IntegerField(required=False, help_text="1 towards higher seats, or -1.")
    inverted = BooleanField(required=False)
    pile_ranks = ListField(
        child=RankField(),
        max_length=MAX_CARDS,
        required=False,
        help_text="What each card of `pile` counts as. Needed if one is a mimic card.",
    )
    must_play = ChoiceField(
        CALLS, required=False, help_text="On a `high_or_low` card to beat; `higher` if absent."
    )

    def validate_direction(self, direction: int) -> int:
        if direction not in (1, -1):
            raise serializers.ValidationError("Must be 1 or -1.", "invalid_choice")
        return direction
