from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from accounts.api.authentication import current_user
from config.lib.http.examples import answers, asks, lists
from config.lib.http.paging import page_of
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body, read_query
from config.lib.http.throttles import throttle
from config.lib.refusals import invalid
from games.actions.moves import StaleVersion, make_move
from games.api import examples
from games.api.history import HistoryQuery, history_page
from games.api.serializers.games import GameSerializer
from games.api.serializers.moves import LogEntrySerializer, MoveSerializer
from games.api.visitors import KEY, SharedView, open_game
from games.engine.moves import VERSIONLESS_MOVES, Move
from games.engine.view import see_entry
from games.presenters.views import view_for
from games.queries import log

_REFUSALS = (
    "forbidden",
    "cancelled",
    "not_started",
    "game_over",
    "stale_version",
    "not_your_turn",
    "move_not_allowed",
    "cards_not_held",
    "mixed_ranks",
    "does_not_fit",
    "must_play",
)


class MovesView(SharedView):
    bot_methods = ("GET", "POST")
    pools = {"GET": Pool.HISTORY}

    def get_throttles(self) -> list[BaseThrottle]:
        return [throttle("moves")()] if self.request.method == "POST" else super().get_throttles()

    @extend_schema(
        operation_id="listMoves",
        tags=["games"],
        parameters=[HistoryQuery, KEY],
        responses=page_of(LogEntrySerializer),
        examples=[lists(examples.PLAYING["last_move"])],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The log, in order, as the caller may see it."""
        with open_game(request, id) as (game, viewer):
            query = read_query(HistoryQuery, request)
            after = query.get("after", 0)
            # Stop at the version just read. Seats are shuffled at the deal, so a seat number read
            # in the lobby could reveal another player's cards in a later log.
            last = min(after + query["limit"], game.version)
            entries = (see_entry(each, viewer.seat) for each in log.entries(game, after + 1, last))
            return history_page(request, game, entries, last)

    @extend_schema(
        operation_id="makeMove",
        tags=["games"],
        request=MoveSerializer,
        responses={200: GameSerializer, **problems(*_REFUSALS)},
        examples=[asks(examples.PLAYING["legal_moves"][0]), answers(examples.PLAYING)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Make a move, and get the new view once it is stored.

        Retrying is always safe: the same move with the same `version` answers 200 with the
        current view and applies nothing, however far the game has gone on.
        """
        user, body = current_user(request), read_body(MoveSerializer, request)
        move = Move.from_dict(body)
        if move.type not in VERSIONLESS_MOVES and "version" not in body:
            raise invalid(
                "/version",
                "Send the version of the view that the move was chosen from.",
                "required",
            )
        try:
            game = make_move(id, user, move, body.get("version"))
        except StaleVersion as stale:
            stale.extra["game"] = view_for(stale.game, user)
            raise
        return Response(view_for(game, user))
