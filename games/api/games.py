import hashlib
from uuid import UUID

from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from accounts.api.authentication import current_user
from config.lib.http.examples import answers, asks, lists
from config.lib.http.json import dumps
from config.lib.http.paging import PageQuery, page_of, paginate, window_of
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    UUIDField,
    read_body,
    read_query,
)
from config.lib.http.throttles import throttle
from config.lib.rate_limits import charge, spend
from games.actions.tables import create_game
from games.api import examples
from games.api.idempotency import GameCallView
from games.api.serializers.games import GameSerializer, GameSummarySerializer
from games.api.serializers.tables import NewGameRequest, read_terms
from games.api.serializers.times import MomentField
from games.api.visitors import KEY, SharedView, open_game
from games.engine.rule_sets import RULE_SETS
from games.models import Game, Status
from games.presenters.summaries import summary
from games.presenters.views import current_view
from games.queries.lists import games_of, is_listed
from games.queries.messages import count_unread

ORDERS = {"active": ("-active_at", "-id"), "created": ("-created_at", "-id")}


class GamesQuery(PageQuery):
    status = CharField(
        required=False, help_text=f"Any of {', '.join(Status.values)}, separated by commas."
    )
    my_turn = BooleanField(required=False, help_text="Whether the game waits for the caller.")
    needs_you = BooleanField(
        required=False, help_text="Whether it waits for a move that the server will not make."
    )
    rule_set = ChoiceField(list(RULE_SETS), required=False)
    opponent = UUIDField(required=False, help_text="A user who sat at the same table.")
    series = UUIDField(required=False, help_text="The first game of a chain of rematches.")
    imported = BooleanField(required=False, help_text="Whether it was read from a record.")
    result = ChoiceField(
        ["won", "lost"], required=False, help_text="Finished with the caller first, or last."
    )
    finished_after = MomentField(required=False, help_text="At this time or later.")
    finished_before = MomentField(required=False, help_text="Before this time.")

    order = ChoiceField(
        list(ORDERS),
        default="active",
        help_text="Latest first. Only `created` keeps a game in its place, for a full listing.",
    )

    def validate_status(self, text: str) -> list[str]:
        statuses = [word.strip() for word in text.split(",")]
        if not set(statuses) <= set(Status.values):
            raise serializers.ValidationError(
                f"Must be any of: {', '.join(Status.values)}.", "invalid_choice"
            )
        return statuses


class GamesView(GameCallView):
    bot_methods = ("GET", "POST")
    status = 201
    pools = {"GET": Pool.LISTS}

    def get_throttles(self) -> list[BaseThrottle]:
        return [] if self.request.method == "POST" else [throttle("listed_games")()]

    @extend_schema(
        operation_id="listGames",
        tags=["games"],
        parameters=[GamesQuery],
        responses=page_of(GameSummarySerializer),
        examples=[lists(examples.SUMMARY)],
    )
    def get(self, request: Request) -> Response:
        """The caller's games, latest activity first. `needs_you=true` is their inbox."""
        user, query = current_user(request), read_query(GamesQuery, request)
        order = ORDERS[query.pop("order")]
        filters = {name: value for name, value in query.items() if name not in ("cursor", "limit")}
        by_activity = window_of(request, Game, *order) if order == ORDERS["active"] else None
        page = paginate(request, games_of(user, by_activity, **filters), *order)
        page = page._replace(rows=[game for game in page.rows if is_listed(game, user)])
        charge("listed_games", str(user.pk), len(page.rows))
        unread = count_unread(user, page.rows)
        return page.response(lambda game: summary(game, user, unread))

    @extend_schema(
        operation_id="createGame",
        tags=["tables"],
        request=NewGameRequest,
        responses={
            201: GameSerializer,
            **problems("forbidden", "muted", "not_found", "not_finished", "rate_limited"),
        },
        examples=[asks({"bots": ["normal"]}), answers(examples.DEALT)],
    )
    def post(self, request: Request) -> Response:
        """Open a table and sit down at it. The cards are dealt as its last seat fills."""
        user = current_user(request)
        terms = read_terms(read_body(NewGameRequest, request), user)
        for _ in terms.invite:
            spend("invitations", str(user.pk))
        return self.answer(request, create_game(user, terms))


class GameView(SharedView):
    @extend_schema(
        operation_id="getGame",
        tags=["games"],
        parameters=[
            KEY,
            OpenApiParameter(
                "If-None-Match",
                location=OpenApiParameter.HEADER,
                description="The `ETag` of the view that the client has.",
            ),
            OpenApiParameter("ETag", location=OpenApiParameter.HEADER, response=[200, 304]),
        ],
        responses={200: GameSerializer, 304: OpenApiResponse(description="The view is unchanged.")},
        examples=[answers(examples.PLAYING)],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The view: all that a screen needs, as the caller may see it."""
        with open_game(request, id) as (game, viewer):
            view = current_view(game, viewer)
        # The tag hashes the view itself, so it can neither miss a change nor reveal a secret one.
        etag = f'"{hashlib.sha256(dumps(view)).hexdigest()[:32]}"'
        # A proxy that compresses marks the tag as weak.
        client_etags = parse_etags(request.headers.get("If-None-Match", "").replace("W/", ""))
        if etag in client_etags or client_etags == ["*"]:
            return Response(status=304, headers={"ETag": etag})
        return Response(view, headers={"ETag": etag})
