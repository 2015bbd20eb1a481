from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers
from config.lib.http.schema import problems
from config.lib.http.serializers import ChoiceField, IntegerField, QuerySerializer, read_query
from config.lib.http.views import BaseView
from config.lib.refusals import Refusal, invalid
from games.actions.analysis import LEASE, request_analysis
from games.api.serializers.moves import MoveSerializer
from games.bots.analysis import Goal
from games.limits import MAX_ANALYSED_MOVES
from games.queries.access import Viewer, check_finished, check_seat, visible_game

POLL_SECONDS = 2
ATTEMPTS_BEFORE_ERROR = 2
GOOD_MOVES = "`best_move`, and then every other move that is not clearly worse."

_DECISION = {
    "version": 17,
    "move": {"type": "play", "cards": ["TH"]},
    "goal": "not_last",
    "chance": 0.41,
    "best_move": {"type": "play", "cards": ["9C"]},
    "best_chance": 0.58,
    "mistake": True,
    "good_moves": [{"type": "play", "cards": ["9C"]}],
}


def goal_field() -> ChoiceField:
    return ChoiceField(
        list(Goal),
        help_text="`place` once another has the last place: not to be the last of those still in.",
    )


class AnalysisQuery(QuerySerializer):
    seat = IntegerField(required=False, min_value=0, help_text="By default the caller's own.")


class DecisionSerializer(serializers.Serializer[Any]):
    """A move that the seat's person or bot chose, judged by what they could see then."""

    version = serializers.IntegerField(help_text="The move's version in the log.")
    move = MoveSerializer()
    goal = goal_field()
    chance = serializers.FloatField(
        help_text="Of reaching `goal` after the move, among equals, from 0 to 1."
    )
    best_move = MoveSerializer()
    best_chance = serializers.FloatField()
    mistake = serializers.BooleanField(help_text="The difference is beyond the sampling noise.")
    good_moves = MoveSerializer(many=True, required=False, help_text=f"In a mistake: {GOOD_MOVES}")


class AnalysisSerializer(serializers.Serializer[Any]):
    """With 202 it has only `seat`: generated clients read every 2xx as one model."""

    seat = serializers.IntegerField()
    decisions = DecisionSerializer(many=True, required=False)
    complete = serializers.BooleanField(
        required=False,
        help_text=f"False if only the seat's last {MAX_ANALYSED_MOVES} moves were looked at.",
    )


class AnalysisView(BaseView):
    bot_methods = ()

    @extend_schema(
        operation_id="getAnalysis",
        tags=["replays"],
        parameters=[
            AnalysisQuery,
            OpenApiParameter("Retry-After", int, OpenApiParameter.HEADER, response=[202]),
        ],
        responses={
            200: AnalysisSerializer,
            202: AnalysisSerializer,
            **problems("forbidden", "not_finished", "rate_limited"),
        },
        examples=[answers({"seat": 0, "decisions": [_DECISION], "complete": True})],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A review of a seat's decisions in a finished game. On 202, ask again."""
        user = current_user(request)
        game = visible_game(id, user)
        seat = read_query(AnalysisQuery, request).get("seat", Viewer.of(game, user).seat)
        check_finished(game, "An analysis")
        if seat is None:
            raise invalid(
                "/seat", "You have no seat in this game. Name the one to analyse.", "required"
            )
        check_seat(game, seat)
        found = request_analysis(game, seat, user)
        if found.decisions is not None:
            return Response(
                {"seat": seat, "decisions": found.decisions, "complete": found.complete}
            )
        if found.attempts > ATTEMPTS_BEFORE_ERROR:
            raise Refusal(
                "unavailable",
                "This analysis has failed, and the server has logged why. Try again later.",
                retry_after=LEASE.seconds,
            )
        return Response({"seat": seat}, 202, headers={"Retry-After": str(POLL_SECONDS)})
