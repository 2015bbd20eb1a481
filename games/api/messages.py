from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from accounts.models import Receipt
from config.lib.http import meta
from config.lib.http.examples import answers, asks, lists
from config.lib.http.paging import page_of, paginate
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body, read_query
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from games.actions.messages import mark_read, send_message
from games.api import examples
from games.api.serializers.messages import (
    MessageRequest,
    MessageSerializer,
    MessagesQuery,
    ReadMessagesRequest,
)
from games.models import EMOTES, Message
from games.presenters.messages import describe_message
from games.queries.messages import messages_in

meta.add_member(
    "emotes",
    serializers.ListField(child=serializers.CharField(), help_text="What a message may carry."),
    lambda: EMOTES,
    like=["hello", "well_played"],
)

_EXAMPLE = describe_message(
    Message(number=1, user=examples.ADA, text="Not the ten!", version=4, at=examples.NOW)
)


class MessagesView(RepeatableView):
    bot_methods = ("GET", "POST")

    def get_throttles(self) -> list[BaseThrottle]:
        return [throttle("messages")()] if self.request.method == "POST" else []

    @extend_schema(
        operation_id="listMessages",
        tags=["messages"],
        parameters=[MessagesQuery],
        responses={200: page_of(MessageSerializer), **problems("forbidden")},
        examples=[lists(_EXAMPLE)],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """What was said at the caller's table, oldest first. Reading marks nothing as read."""
        after = read_query(MessagesQuery, request)["after"]
        messages = messages_in(id, current_user(request), after)
        return paginate(request, messages, "number").response(describe_message)

    @extend_schema(
        operation_id="sendMessage",
        tags=["messages"],
        request=MessageRequest,
        responses={
            201: MessageSerializer,
            **problems("muted", "forbidden", "cancelled", "rate_limited"),
        },
        examples=[asks({"text": _EXAMPLE["text"]}), answers(_EXAMPLE)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Say something to the others at the table, from the lobby until after the end."""
        message = send_message(id, current_user(request), **read_body(MessageRequest, request))
        return Response(describe_message(message), 201)

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        sent = Message.objects.get(game=self.kwargs["id"], number=int(receipt.subject))
        return Response(describe_message(sent), 201)


class ReadMessagesView(BaseView):
    bot_methods = ("PUT",)

    @extend_schema(
        operation_id="markMessagesRead",
        tags=["messages"],
        request=ReadMessagesRequest,
        responses={204: None, **problems("forbidden")},
        examples=[asks({"number": 1})],
    )
    def put(self, request: Request, id: UUID) -> Response:
        """Mark the messages up to `number` as read, which lowers the summary's `unread`."""
        mark_read(id, current_user(request), read_body(ReadMessagesRequest, request)["number"])
        return Response(status=204)
