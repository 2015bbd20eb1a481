"""A game as it was: one view, or a page of them."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.http.examples import answers, lists
from config.lib.http.paging import page_of
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import BooleanField, IntegerField, QuerySerializer, read_query
from config.lib.refusals import check_at_most
from games.api import examples
from games.api.history import HistoryQuery, history_page
from games.api.serializers.games import GameSerializer
from games.api.visitors import KEY, SharedView, open_game
from games.models import Game
from games.presenters.views import past_view
from games.queries.access import Viewer, check_dealt, check_finished, check_seat
from games.queries.replays import past_snapshots

_REFUSALS = problems("not_finished", "not_started", "cancelled")
_EXAMPLE = {**examples.PLAYING, "legal_moves": []}


class ViewpointQuery(QuerySerializer):
    seat = IntegerField(
        required=False, min_value=0, help_text="As this seat saw it. Finished games only."
    )
    reveal = BooleanField(default=False, help_text="With every card. Finished games only.")
    options = BooleanField(default=False, help_text="With the moves that the viewing seat had.")


class ReplayQuery(ViewpointQuery):
    version = IntegerField(
        required=False, min_value=0, help_text="After this move: 0 is the deal. Absent: the latest."
    )


class FramesQuery(HistoryQuery, ViewpointQuery):
    pass


def _viewpoint(game: Game, caller: Viewer, query: dict[str, Any]) -> Viewer:
    if "seat" in query or query["reveal"]:
        check_finished(game, "A replay with `seat` or `reveal`")
    check_dealt(game)
    if "seat" in query:
        check_seat(game, query["seat"])
    seat = query.get("seat", caller.seat)
    return replace(caller, seat=seat, own=seat == caller.seat, reveal=query["reveal"])


class ReplayView(SharedView):
    pools = {"GET": Pool.HISTORY}

    @extend_schema(
        operation_id="getReplay",
        tags=["replays"],
        parameters=[ReplayQuery, KEY],
        responses={200: GameSerializer, **_REFUSALS},
        examples=[answers(_EXAMPLE)],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The view as it was after a move, with no legal moves. It works during a game too."""
        with open_game(request, id) as (game, caller):
            query = read_query(ReplayQuery, request)
            viewer, version = _viewpoint(game, caller, query), query.get("version", game.version)
            detail = f"The game has versions 0 to {game.version}."
            check_at_most("/version", version, game.version, detail)
            [past] = past_snapshots(game, version, version)
            return Response(past_view(game, *past, viewer, options=query["options"]))


class FramesView(SharedView):
    pools = {"GET": Pool.HISTORY}

    @extend_schema(
        operation_id="listFrames",
        tags=["replays"],
        parameters=[FramesQuery, KEY],
        responses={200: page_of(GameSerializer), **_REFUSALS},
        examples=[lists(_EXAMPLE)],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The replay at every version, in order. Without `after` it starts at the deal."""
        with open_game(request, id) as (game, caller):
            query = read_query(FramesQuery, request)
            after = query.get("after", -1)
            last = min(after + query["limit"], game.version)
            viewer = _viewpoint(game, caller, query)
            pasts = past_snapshots(game, after + 1, last)
            views = (past_view(game, *past, viewer, options=query["options"]) for past in pasts)
            return history_page(request, game, views, last)
