from typing import Any

from rest_framework import serializers

from config.lib.http.schema import add_problem_member
from config.lib.http.serializers import ChoiceField
from games.api.serializers.autopilot import PlanSerializer
from games.api.serializers.cards import CardField, CardsField
from games.api.serializers.moves import LogEntrySerializer, MoveSerializer
from games.api.serializers.positions import PositionSerializer
from games.api.serializers.rules import RankField
from games.api.serializers.terms import TermsSerializer
from games.bots import LEVELS
from games.engine.pile import MustPlay
from games.engine.record import EXTERNAL
from games.engine.rule_sets import RULE_SETS
from games.engine.state import End, Question
from games.models import Autopilot, OutBy, Status


class SeatSummarySerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    user = serializers.UUIDField(allow_null=True)
    name = serializers.CharField(allow_null=True, help_text="Null for an open seat.")
    bot = ChoiceField(
        [*LEVELS, EXTERNAL],
        allow_null=True,
        help_text="The level, if a bot sits here, or `external` for a bot account.",
    )
    place = serializers.IntegerField(allow_null=True, help_text="Null while still in; 1 is best.")
    stand_in = serializers.BooleanField(help_text="A bot plays for its absent owner.")


class SeatSerializer(SeatSummarySerializer):
    ready = serializers.BooleanField(help_text="The face-up cards are chosen.")
    missed_turns = serializers.IntegerField(help_text="In a row. The third resigns the seat.")
    out_by = ChoiceField(
        OutBy.values, allow_null=True, help_text="`end` is a place given as the game ended."
    )
    bank_seconds = serializers.IntegerField(
        allow_null=True, help_text="What was left when its turn began. Null in earlier frames."
    )
    deadline = serializers.DateTimeField(
        allow_null=True, help_text="Null unless the game waits for this seat."
    )
    away_until = serializers.DateTimeField(
        allow_null=True, help_text="The end of its player's holiday, in a game with `pauses`."
    )
    hand = CardsField(allow_null=True, help_text="Weakest first. Null when secret.")
    hand_count = serializers.IntegerField()
    known = CardsField(help_text="Cards that everyone saw enter this hand and not leave it.")
    face_up = CardsField()
    face_down = serializers.ListField(
        child=serializers.IntegerField(), help_text="The slots still filled."
    )
    face_down_cards = CardsField(required=False, help_text="With `reveal`: one for each slot.")
    rating_before = serializers.IntegerField(allow_null=True, help_text="At a rated game's end.")
    rating_after = serializers.IntegerField(allow_null=True)


class InvitedSerializer(serializers.Serializer[Any]):
    """Someone who is invited to a lobby, and has not joined it."""

    user = serializers.UUIDField()
    name = serializers.CharField()
    bot = serializers.BooleanField(help_text="It is a bot account.")
    state = ChoiceField(["pending", "declined"])


class _GameBasicsSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField(allow_null=True, help_text="The table's, if it has one.")
    series = serializers.UUIDField(help_text="The first game of its chain of rematches, or itself.")
    league = serializers.UUIDField(allow_null=True, help_text="The league that dealt it.")
    status = ChoiceField(Status.values)
    version = serializers.IntegerField(help_text="The number of moves made.")
    revision = serializers.IntegerField(help_text="Rises with every change: keep the highest.")
    rule_set = ChoiceField(list(RULE_SETS))
    you = serializers.IntegerField(allow_null=True, help_text="The caller's seat, if any.")
    turn = serializers.IntegerField(allow_null=True, help_text="Null outside `playing`.")
    my_turn = serializers.BooleanField(help_text="The game waits for the caller.")
    needs_you = serializers.BooleanField(
        help_text="`my_turn`, and the server is not about to make that move."
    )
    deadline = serializers.DateTimeField(
        allow_null=True, help_text="When the caller's turn times out, or else the earliest."
    )
    last_move = LogEntrySerializer(allow_null=True)
    loser = serializers.IntegerField(allow_null=True, help_text="A seat, once the game is over.")
    rated = serializers.BooleanField()
    void = serializers.BooleanField(
        help_text="It was abandoned, or ended before two seats had played. It counts for nothing."
    )
    abandoned = serializers.BooleanField(
        help_text="It is void as everybody ran out of time, or staff ended it."
    )
    imported = serializers.BooleanField(help_text="It was read from a record, not played here.")


class GameSummarySerializer(_GameBasicsSerializer):
    """A game as a row of a list."""

    practice = serializers.BooleanField(help_text="As in the view.")
    created_at = serializers.DateTimeField()
    active_at = serializers.DateTimeField(help_text="The latest activity.")
    finished_at = serializers.DateTimeField(allow_null=True)
    unread = serializers.IntegerField(help_text="Messages. It changes without a new `revision`.")
    seats = SeatSummarySerializer(many=True)


class GameSerializer(_GameBasicsSerializer, TermsSerializer):
    """The view: all that a screen needs, as the caller may see it."""

    host = serializers.UUIDField(allow_null=True)
    invite_code = serializers.CharField(allow_null=True, help_text="For the seated, in the lobby.")
    invite_url = serializers.CharField(
        allow_null=True, help_text="The code as a link. A path, if the server has no public URL."
    )
    invited = InvitedSerializer(many=True, help_text="For the seated, in the lobby.")
    held_seats = serializers.IntegerField(help_text="Empty seats that are kept for invited people.")
    public = serializers.BooleanField()
    quick = serializers.BooleanField(help_text="Quick match made it.")
    rematch = serializers.UUIDField(allow_null=True, help_text="The game that follows this one.")
    autopilot = ChoiceField(Autopilot.values, allow_null=True, help_text="The caller's own mode.")
    plan = PlanSerializer(allow_null=True, help_text="The caller's own, in the mode `plan`.")
    deck_hash = serializers.CharField(
        allow_null=True, help_text="The hex SHA-256 of `SALT:CARD,CARD,…`, fixed at the deal."
    )
    question = ChoiceField(
        list(Question), allow_null=True, help_text="What the player on turn must answer."
    )
    targeting = serializers.BooleanField(help_text="The player on turn must name a target.")
    direction = serializers.IntegerField(help_text="1 towards higher seats, or -1.")
    inverted = serializers.BooleanField()
    to_beat = CardField(allow_null=True, help_text="The topmost card that is not invisible.")
    to_beat_rank = RankField(allow_null=True, help_text="The rank that `to_beat` counts as.")
    must_play = ChoiceField(list(MustPlay), help_text="House rules make exceptions: see `fits`.")
    order = serializers.ListField(child=RankField(), help_text="Ranks but the wild, weakest first.")
    wild = serializers.ListField(child=RankField(), help_text="Ranks that stand outside the order.")
    fits = serializers.ListField(child=RankField(), help_text="Ranks that may go on the pile now.")
    pile = CardsField(help_text="Bottom first.")
    pile_ranks = serializers.ListField(
        child=RankField(allow_null=True),
        help_text="What each card of `pile` counts as: null for a mimic card with no rank yet.",
    )
    draw_count = serializers.IntegerField()
    burned = CardsField(help_text="Every card seen leaving the game.")
    seats = SeatSerializer(many=True)
    legal_moves = MoveSerializer(many=True)
    options = MoveSerializer(
        many=True, required=False, help_text="With `options`: the viewing seat's moves at the time."
    )
    your_last_version = serializers.IntegerField(
        help_text="The last move that the caller made themselves, or 0."
    )
    end = ChoiceField(list(End), allow_null=True)
    draw = CardsField(required=False, help_text="With `reveal`: the draw pile, top first.")
    position = PositionSerializer(
        required=False, allow_null=True, help_text="With `reveal`, where a game can start."
    )


add_problem_member("game", GameSerializer(required=False))
