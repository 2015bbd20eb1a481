import re
from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_device, optional_device, optional_user
from config.lib.http.schema import problems
from config.lib.http.throttles import network_of
from config.lib.http.views import BaseView
from config.lib.refusals import invalid
from games.api.visitors import OpenToVisitors
from games.live.connections import MEDIA_TYPE, EventStream, open_streams
from games.live.inboxes import Inbox
from games.live.opening import opening_events
from games.live.tables import StreamPosition, Watcher
from games.models import Game
from games.queries.access import Viewer, unless_deleted, visible_game


def _events(description: str, example: str) -> OpenApiResponse:
    examples = [OpenApiExample("An event", example, media_type=MEDIA_TYPE)]
    return OpenApiResponse({"type": "string"}, description, examples)


class GameStreamView(OpenToVisitors):
    @extend_schema(
        operation_id="streamGame",
        tags=["live"],
        parameters=[
            OpenApiParameter(
                "Last-Event-ID",
                int,
                OpenApiParameter.HEADER,
                description="The last `revision` that the client has, to resume from there.",
            )
        ],
        responses={
            (200, MEDIA_TYPE): _events(
                "`game` events: `id` is the revision, and `data` a Game.",
                'event: game\nid: 19\ndata: {"status": "playing", "revision": 19}\n\n',
            ),
            204: OpenApiResponse(description="The client already has the final view."),
            **problems("rate_limited"),
        },
    )
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """Server-Sent Events: the current view, then one for each move and any other change.

        With `Last-Event-ID` it starts instead with a view for each move since then. It closes
        after the final view, and when the caller loses their token or their seat.
        """
        user, last_seen = optional_user(request), _last_event_id(request)
        game = visible_game(id, user)
        if game.over and last_seen == game.revision:
            return Response(status=204)
        watcher = _watcher(request, game)
        open_streams.check_room(watcher.owner)
        with unless_deleted(game):
            opening = opening_events(game, Viewer.of(game, user), last_seen)
        return EventStream(opening, watcher, more=not game.over)


def _watcher(request: Request, game: Game) -> Watcher:
    if device := optional_device(request):
        return Watcher.of(game, device)
    position, address = StreamPosition.of(game), network_of(request)
    return Watcher(None, None, game.pk, game.revision, False, position, address=address)


def _last_event_id(request: Request) -> int | None:
    text = request.headers.get("Last-Event-ID", "").strip()
    if text and not re.fullmatch(r"[0-9]{1,30}", text):
        raise invalid(
            "/Last-Event-ID",
            "Must be the `id` of an event, which is a whole number.",
            "wrong_cursor",
        )
    return int(text) if text else None


class MyStreamView(BaseView):
    @extend_schema(
        operation_id="streamMyGames",
        tags=["live"],
        responses={
            (200, MEDIA_TYPE): _events(
                "`summary` events hold a GameSummary, `invitation` events an Invitation, "
                "`message` events a Message with its `game`, `notice` events a Notice, and "
                "`removed` events the `id` of a game that is no longer the caller's.",
                'event: summary\ndata: {"status": "playing", "my_turn": true}\n\n',
            ),
            **problems("rate_limited"),
        },
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Server-Sent Events: a row of `GET /games` whenever one of the caller's games changes.

        It has no past: open it first, and then list the games.
        """
        device = current_device(request)
        open_streams.check_room(device.user_id)
        return EventStream(b"", Inbox.of(device), more=True)
