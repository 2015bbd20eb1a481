from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from accounts import names
from accounts.actions import bots
from accounts.api.authentication import current_device, current_user
from accounts.api.idempotency import RepeatableView
from accounts.api.serializers import USER_EXAMPLE, UserSerializer, present_user
from accounts.api.sessions import SessionSerializer, SignInView, session_examples
from accounts.queries import bots_of
from config.lib.http.examples import answers, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.schema import problems
from config.lib.http.serializers import CharField, RequestSerializer, read_body, read_no_body
from config.lib.http.throttles import throttle

_ASKED = {"username": "ada-bot", "name": "Engine"}
_BOT = USER_EXAMPLE | _ASKED | {"email": None, "has_password": False, "bot": True}


class NewBotRequest(RequestSerializer):
    username = CharField(
        max_length=names.MAX_USERNAME,
        validators=[partial(names.validate_players_username, bot=True)],
        help_text="People invite the bot by it. Letters a to z, digits and `_.@+-`.",
    )
    name = CharField(
        required=False,
        max_length=names.MAX_NAME,
        validators=[names.validate_bots_name],
        help_text="What other players see. By default, the username.",
    )


class BotsView(SignInView):
    status = 201
    bot_methods = ()

    def get_throttles(self) -> list[BaseThrottle]:
        return [throttle("bot_tokens")()] if self.request.method == "POST" else []

    @extend_schema(
        operation_id="listBots",
        tags=["bots"],
        parameters=[PageQuery],
        responses=page_of(UserSerializer),
        examples=[lists(_BOT)],
    )
    def get(self, request: Request) -> Response:
        """The caller's bots, newest first."""
        own = bots_of(current_user(request))
        return paginate(request, own, "-created_at", "-id").response(present_user)

    @extend_schema(
        operation_id="createBot",
        tags=["bots"],
        request=NewBotRequest,
        responses={201: SessionSerializer, **problems("forbidden", "muted", "username_taken")},
        examples=session_examples(_ASKED, _BOT),
    )
    def post(self, request: Request) -> Response:
        """Make an account for a program. Its token is shown only now, and can only play."""
        body = read_body(NewBotRequest, request)
        return self.answer(bots.create(current_device(request), body["username"], body.get("name")))


class BotView(RepeatableView):
    @extend_schema(operation_id="deleteBot", tags=["bots"], responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Delete a bot for good: resign its games, and take its name off finished ones."""
        bots.delete(current_user(request), id)
        return Response(status=204)


class BotTokenView(SignInView):
    throttle_classes = (throttle("bot_tokens"),)

    @extend_schema(
        operation_id="replaceBotToken",
        tags=["bots"],
        request=None,
        responses=SessionSerializer,
        examples=[answers({"token": "5f0c…", "user": _BOT})],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Give a bot a new token. The old one stops working."""
        read_no_body(request)
        return self.answer(bots.replace_token(current_user(request), id))
