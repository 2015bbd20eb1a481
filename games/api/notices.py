from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import asks, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.serializers import ChoiceField, IntegerField, RequestSerializer, read_body
from config.lib.http.views import BaseView
from games.api import examples
from games.models import Notice, NoticeType
from games.notify import notices
from games.presenters.notices import describe_notice
from games.queries.notices import notices_of

_EXAMPLE = Notice(
    id=41,
    type=NoticeType.HOLIDAY_ENDED,
    text="Your move ended your holiday.",
    game=examples.LOBBY["id"],
    at=examples.NOW,
)


class NoticeSerializer(serializers.Serializer[Any]):
    """What a user must hear of, though it is neither a move nor a message."""

    id = serializers.IntegerField(help_text="A later notice has a higher one.")
    type = ChoiceField(NoticeType.values)
    text = serializers.CharField(help_text="Plain English, never markup.")
    game = serializers.UUIDField(allow_null=True)
    league = serializers.UUIDField(allow_null=True)
    at = serializers.DateTimeField()
    read = serializers.BooleanField()


class ReadNoticesRequest(RequestSerializer):
    id = IntegerField(min_value=0, help_text="The newest notice that the caller has seen.")


class NoticesView(BaseView):
    @extend_schema(
        operation_id="listNotices",
        tags=["me"],
        parameters=[PageQuery],
        responses=page_of(NoticeSerializer),
        examples=[lists(describe_notice(_EXAMPLE))],
    )
    def get(self, request: Request) -> Response:
        """The caller's notices of the last 90 days, newest first."""
        own = notices_of(current_user(request).pk)
        return paginate(request, own, "-id").response(describe_notice)


class ReadNoticesView(BaseView):
    bot_methods = ("PUT",)

    @extend_schema(
        operation_id="markNoticesRead",
        tags=["me"],
        request=ReadNoticesRequest,
        responses={204: None},
        examples=[asks({"id": 41})],
    )
    def put(self, request: Request) -> Response:
        """Mark a notice and all older ones as read."""
        notices.mark_read(current_user(request).pk, read_body(ReadNoticesRequest, request)["id"])
        return Response(status=204)
