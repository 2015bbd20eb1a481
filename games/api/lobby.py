from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import LenientAuthentication, current_user, optional_user
from accounts.api.idempotency import RepeatableView
from config.lib.http.examples import answers, asks
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body, read_no_body
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from games.actions import lobby
from games.api import examples
from games.api.idempotency import GameCallView
from games.api.serializers.games import GameSerializer
from games.api.serializers.tables import InviteSerializer, JoinRequest, KickRequest, StartRequest
from games.presenters.rulebook import rulebook
from games.presenters.summaries import invite_preview
from games.presenters.views import view_for
from games.queries.access import invited_game

_LOBBY_PROBLEMS = ("forbidden", "already_started", "cancelled")


class InviteView(BaseView):
    authentication_classes = (LenientAuthentication,)
    permission_classes = (AllowAny,)
    throttle_classes = (throttle("invite_codes"),)

    @extend_schema(
        operation_id="getInvite",
        tags=["tables"],
        responses=InviteSerializer,
        examples=[answers(examples.INVITE | {"rulebook": examples.RULEBOOK})],
    )
    def get(self, request: Request, code: str) -> Response:
        """What an invited person sees before joining. With their token, it counts a held seat."""
        user, game = optional_user(request), invited_game(code)
        preview = invite_preview(game, user.pk if user else None)
        if user and game.kicked.contains(user):
            preview["open_seats"] = 0
        return Response(preview | {"rulebook": rulebook(game.rules, game.position)})


class JoinView(BaseView):
    bot_methods = ("POST",)
    throttle_classes = (throttle("invite_codes"),)

    @extend_schema(
        operation_id="joinGame",
        tags=["tables"],
        request=JoinRequest,
        responses={200: GameSerializer, **problems("not_found", "table_full", *_LOBBY_PROBLEMS)},
        examples=[asks({"code": "K7MQ2XWD"}), answers(examples.DEALT)],
    )
    def post(self, request: Request) -> Response:
        """Take a seat. Joining twice is the same as once."""
        user, body = current_user(request), read_body(JoinRequest, request)
        game_id = body.get("id") or invited_game(body["code"]).pk
        return Response(view_for(lobby.join(game_id, user, invited="code" in body), user))


class StartView(GameCallView):
    bot_methods = ("POST",)

    @extend_schema(
        operation_id="startGame",
        tags=["tables"],
        request=StartRequest,
        responses={200: GameSerializer, **problems(*_LOBBY_PROBLEMS)},
        examples=[asks({"fill_with": "normal"}), answers(examples.DEALT)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The host deals now, to those present or with bots in the empty seats."""
        user, body = current_user(request), read_body(StartRequest, request)
        return self.answer(request, lobby.start(id, user, body.get("fill_with")))


class LeaveView(RepeatableView):
    bot_methods = ("POST",)

    @extend_schema(
        operation_id="leaveGame",
        tags=["tables"],
        request=None,
        responses={204: None, **problems(*_LOBBY_PROBLEMS)},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Give up a seat in the lobby. The host leaving cancels the table."""
        read_no_body(request)
        lobby.leave(id, current_user(request))
        return Response(status=204)


class KickView(BaseView):
    bot_methods = ("POST",)

    @extend_schema(
        operation_id="kickPlayer",
        tags=["tables"],
        request=KickRequest,
        responses={200: GameSerializer, **problems(*_LOBBY_PROBLEMS)},
        examples=[asks({"user": "3d7e9a42-5c10-4b8f-a6e3-71f0c2d4b598"}), answers(examples.LOBBY)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The host removes someone from the lobby, who cannot join it again."""
        user, body = current_user(request), read_body(KickRequest, request)
        return Response(view_for(lobby.kick(id, user, body["user"]), user))
