from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import safety
from accounts.api.authentication import current_user
from accounts.models import Block
from config.lib.http.examples import lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.schema import problems
from config.lib.http.serializers import read_no_body
from config.lib.http.views import BaseView

_SOMEONE = "e41d7a52-6b0c-4f83-b7a9-52c8d3e1f604"
_TIME = "2027-01-05T09:30:00Z"


class BlockSerializer(serializers.Serializer[Any]):
    user = serializers.UUIDField()
    name = serializers.CharField()
    bot = serializers.BooleanField(help_text="It is a bot account.")
    created_at = serializers.DateTimeField()


def _present(block: Block) -> dict[str, Any]:
    return {
        "user": block.blocked_id,
        "name": block.blocked.name,
        "bot": block.blocked.is_bot,
        "created_at": block.created_at,
    }


class BlocksView(BaseView):
    bot_methods = ()

    @extend_schema(
        operation_id="listBlocks",
        tags=["safety"],
        parameters=[PageQuery],
        responses=page_of(BlockSerializer),
        examples=[lists({"user": _SOMEONE, "name": "Bo", "bot": False, "created_at": _TIME})],
    )
    def get(self, request: Request) -> Response:
        """The people whom the caller has blocked, latest first."""
        blocks = current_user(request).blocks.select_related("blocked")
        return paginate(request, blocks, "-id").response(_present)


class BlockView(BaseView):
    @extend_schema(
        operation_id="blockUser",
        tags=["safety"],
        request=None,
        responses={204: None, **problems("forbidden")},
    )
    def put(self, request: Request, user: UUID) -> Response:
        """Keep two people out of each other's invitations and quick tables, telling nobody."""
        read_no_body(request)
        safety.block(current_user(request), user)
        return Response(status=204)

    @extend_schema(operation_id="unblockUser", tags=["safety"], responses={204: None})
    def delete(self, request: Request, user: UUID) -> Response:
        """Lift the caller's block, if there is one."""
        safety.unblock(current_user(request), user)
        return Response(status=204)
