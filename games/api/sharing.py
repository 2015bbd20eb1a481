from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers
from config.lib.http.schema import problems
from config.lib.http.serializers import read_no_body
from config.lib.http.views import BaseView
from config.lib.links import link_for_caller
from games.actions.sharing import close_link, open_link
from games.api import examples
from games.queries.access import check_own, visible_game

_EXAMPLE_KEY = "5d0c7be1a94f4e2c8b36f0a17d92c4e8"
_EXAMPLE_URL = f"https://palace.example/replay/{examples.LOBBY['id']}?key={_EXAMPLE_KEY}"


class ShareLinkSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="As `?key=`, it opens the game without a token.")
    url = serializers.URLField(help_text="The replay, for a browser.")


def _link(request: Request, id: UUID, key: str) -> dict[str, str]:
    return {"key": key, "url": link_for_caller(request, f"/replay/{id}?key={key}")}


class ShareView(BaseView):
    @extend_schema(
        operation_id="getShareLink",
        tags=["replays"],
        responses={
            200: ShareLinkSerializer,
            204: OpenApiResponse(description="The game is not shared."),
            **problems("forbidden"),
        },
        examples=[answers({"key": _EXAMPLE_KEY, "url": _EXAMPLE_URL})],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The link that is open, whichever of the game's players opened it."""
        user = current_user(request)
        game = visible_game(id, user)
        check_own(game, user)
        if not game.share_key:
            return Response(status=204)
        return Response(_link(request, id, game.share_key))

    @extend_schema(
        operation_id="shareGame",
        tags=["replays"],
        request=None,
        responses={200: ShareLinkSerializer, **problems("forbidden", "not_finished")},
        examples=[answers({"key": _EXAMPLE_KEY, "url": _EXAMPLE_URL})],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Open a finished game to anyone with the link. Asking again gives the same link."""
        read_no_body(request)
        return Response(_link(request, id, open_link(id, current_user(request))))

    @extend_schema(
        operation_id="unshareGame",
        tags=["replays"],
        responses={204: None, **problems("forbidden", "not_finished")},
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """Close the link at once. Sharing again makes a new key."""
        close_link(id, current_user(request))
        return Response(status=204)
