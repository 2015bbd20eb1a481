from functools import partial
from uuid import UUID

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers, asks
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body
from config.lib.http.views import BaseView
from games.actions.rematch import rematch
from games.api import examples
from games.api.serializers.games import GameSerializer
from games.api.serializers.rematch import RematchRequest, RematchSerializer, change_terms
from games.presenters.summaries import describe_rematch
from games.presenters.views import view_for
from games.queries.access import check_own, visible_game


class RematchView(BaseView):
    bot_methods = ("GET", "POST")

    @extend_schema(
        operation_id="getRematch",
        tags=["tables"],
        responses={
            200: RematchSerializer,
            204: OpenApiResponse(description="Nobody has asked for one."),
            **problems("forbidden"),
        },
        examples=[answers({**examples.INVITE, "seated": False})],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Whether the game's latest rematch waits for the caller, has begun or was cancelled."""
        user = current_user(request)
        game = visible_game(id, user)
        check_own(game, user)
        if game.rematch is None:
            return Response(status=204)
        return Response(describe_rematch(game.rematch, user))

    @extend_schema(
        operation_id="rematch",
        tags=["tables"],
        request=RematchRequest,
        responses={
            200: GameSerializer,
            **problems(
                *("forbidden", "not_finished", "table_full", "already_started", "cancelled"),
                *("nobody_left", "rate_limited"),
            ),
        },
        examples=[asks({"rule_set": "classic"}), answers(examples.LOBBY)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Sit at the game's one rematch, as soon as the caller has a place in it.

        The first caller hosts it, with the same settings and bots but for their changes, and the
        others are invited. Later callers' changes are ignored.
        """
        user, body = current_user(request), read_body(RematchRequest, request)
        return Response(view_for(rematch(id, user, partial(change_terms, body)), user))
