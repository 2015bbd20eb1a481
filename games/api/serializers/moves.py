from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail

from config.lib.http.serializers import ChoiceField, IntegerField, RequestSerializer
from games.api.serializers.cards import CardsField
from games.api.serializers.rules import RankField
from games.engine.events import EventType
from games.engine.history import Source
from games.engine.moves import MoveType
from games.engine.pile import MustPlay
from games.engine.rules import MAX_PLAYERS, MAX_ROW_SIZE
from games.engine.state import Zone

MAX_VERSION = 2**31 - 2  # The next version must still fit the database's integer.

_NEEDS = {
    MoveType.PLAY: "cards",
    MoveType.MATCH: "cards",
    MoveType.CUT_IN: "cards",
    MoveType.FLIP: "slot",
    MoveType.TARGET: "seat",
}
_MAY_HAVE = {MoveType.READY: "face_up", MoveType.PICK_UP: "cards"}
CALLS = [MustPlay.HIGHER, MustPlay.LOWER]


class MoveSerializer(RequestSerializer):
    """A move. Each of a view's `legal_moves` can be posted as it is."""

    type = ChoiceField(list(MoveType))
    cards = CardsField(
        required=False,
        help_text="`play`, `match` and `cut_in`: cards of one rank, and in a play any mimic "
        "cards with them. `pick_up`: the face-up cards that go with the pile, "
        "under `face_up_pick_up`.",
    )
    face_up = CardsField(
        required=False,
        help_text="`ready`: the `row_size` cards to lie face up. Absent keeps them as dealt.",
    )
    slot = IntegerField(
        required=False, min_value=0, max_value=MAX_ROW_SIZE - 1, help_text="`flip`: which card."
    )
    seat = IntegerField(
        required=False, min_value=0, max_value=MAX_PLAYERS - 1, help_text="`target`: an opponent."
    )
    rank = RankField(required=False, help_text="`choose`: what the mimic cards stand for.")
    must_play = ChoiceField(CALLS, required=False, help_text="`choose`: for a `high_or_low` card.")
    version = IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_VERSION,
        help_text="The version that the player was looking at. `ready` and `resign` ignore it; "
        "the other moves need it. The log leaves it out.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # Generated clients send an empty list for a field that was never set.
        move = {name: value for name, value in attrs.items() if value != []}
        kind = move["type"]
        needed = _NEEDS.get(kind)
        if kind == MoveType.CHOOSE:
            needed = "must_play" if "must_play" in move and "rank" not in move else "rank"
        allowed = {"type", "version", needed, _MAY_HAVE.get(kind)}
        errors = {
            name: ErrorDetail(f"A {kind} move takes no {name}.", "not_allowed")
            for name in move
            if name not in allowed
        }
        if needed and needed not in move:
            errors[needed] = ErrorDetail(f"A {kind} move needs this field.", "required")
        if errors:
            raise serializers.ValidationError(errors)
        return move


class GameEventSerializer(serializers.Serializer[Any]):
    """One thing to animate. Its `type` decides which other fields it has."""

    type = ChoiceField(list(EventType))
    seat = serializers.IntegerField(required=False)
    cards = CardsField(required=False, help_text="Only those that the caller may see.")
    count = serializers.IntegerField(required=False, help_text="`drew` and `picked_up`.")
    zone = ChoiceField(list(Zone), required=False, help_text="`played`: where from.")
    slot = serializers.IntegerField(required=False, help_text="A flip's slot.")
    reason = ChoiceField(
        ["choice", "flip", "vengeance", "power", "four_of_a_kind", "attack"],
        required=False,
        help_text="`picked_up` and `burned`. A failed chance is a `flip` too.",
    )
    direction = serializers.IntegerField(required=False, help_text="`reversed`: the new one.")
    on = serializers.BooleanField(required=False, help_text="`inverted`: whether it now is.")
    place = serializers.IntegerField(required=False, help_text="`went_out`.")
    rank = RankField(required=False, help_text="`chose`, for mimic cards.")
    must_play = ChoiceField(CALLS, required=False, help_text="`chose`, for a `high_or_low` card.")


class LogEntrySerializer(serializers.Serializer[Any]):
    """A move that was made, and what it did."""

    version = serializers.IntegerField(help_text="The game's version after the move.")
    seat = serializers.IntegerField()
    source = ChoiceField(list(Source), help_text="Who chose the move.")  # type: ignore[assignment]
    at = serializers.DateTimeField()
    move = MoveSerializer()
    events = GameEventSerializer(many=True)
