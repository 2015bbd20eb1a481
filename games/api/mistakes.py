from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import asks, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.pools import Pool
from config.lib.http.serializers import BooleanField, RequestSerializer, read_body, read_query
from config.lib.http.views import BaseView
from games.actions.mistakes import set_solved
from games.api import examples
from games.api.analysis import GOOD_MOVES, goal_field
from games.api.serializers.games import GameSerializer
from games.api.serializers.moves import MoveSerializer
from games.presenters.mistakes import describe_mistake
from games.queries.mistakes import mistakes_of, with_games

_OPTIONS = examples.PLAYING["legal_moves"]
_EXAMPLE = {
    "game": examples.PLAYING["id"],
    "version": examples.PLAYING["version"] + 1,
    "view": examples.PLAYING | {"legal_moves": [], "options": _OPTIONS},
    "move": {"type": "play", "cards": ["TH"]},
    "best_move": {"type": "play", "cards": ["9C"]},
    "good_moves": [{"type": "play", "cards": ["9C"]}],
    "goal": "not_last",
    "cost": 0.17,
    "solved": False,
}


class MistakesQuery(PageQuery):
    solved = BooleanField(required=False, help_text="Only those that are solved, or are not.")


class SolvedRequest(RequestSerializer):
    solved = BooleanField(default=True)


class MistakeSerializer(serializers.Serializer[Any]):
    """A mistake, ready to show as a puzzle."""

    game = serializers.UUIDField()
    version = serializers.IntegerField(help_text="The move's version in the log.")
    view = GameSerializer(help_text="The frame before the move, with its `options`.")
    move = MoveSerializer()
    best_move = MoveSerializer()
    good_moves = MoveSerializer(many=True, help_text=f"{GOOD_MOVES} Suits do not matter.")
    goal = goal_field()
    cost = serializers.FloatField(help_text="How far the chance of reaching `goal` fell.")
    solved = serializers.BooleanField()


class MistakesView(BaseView):
    pools = {"GET": Pool.HISTORY}

    @extend_schema(
        operation_id="listMistakes",
        tags=["replays"],
        parameters=[MistakesQuery],
        responses=page_of(MistakeSerializer),
        examples=[lists(_EXAMPLE)],
    )
    def get(self, request: Request) -> Response:
        """The mistakes in the caller's analysed games and imports, latest first."""
        mistakes = with_games(mistakes_of(current_user(request)))
        if "solved" in (query := read_query(MistakesQuery, request)):
            mistakes = mistakes.filter(solved=query["solved"])
        page = paginate(request, mistakes, "-finished_at", "-seat_id", "-version")
        return page.response(describe_mistake)


class SolvedView(BaseView):
    bot_methods = ("PUT",)

    @extend_schema(
        operation_id="solveMistake",
        tags=["replays"],
        request=SolvedRequest,
        responses={204: None},
        examples=[asks({"solved": True})],
    )
    def put(self, request: Request, game: UUID, version: int) -> Response:
        """Note that the caller has solved this puzzle. It needs no body, unless to undo that."""
        user, body = current_user(request), read_body(SolvedRequest, request)
        set_solved(user, game, version, solved=body["solved"])
        return Response(status=204)
