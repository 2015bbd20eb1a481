from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from accounts.models import Receipt
from config.lib.http.examples import answers, asks
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body, read_no_body
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from games.api.serializers.tables import KickRequest
from leagues.actions import organising
from leagues.api import examples
from leagues.api.reading import answer
from leagues.api.serializers import LeagueSerializer, NewLeagueRequest, read_terms


class LeaguesView(RepeatableView):
    throttle_classes = (throttle("new_leagues"),)

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        return answer(request, UUID(receipt.subject), 201)

    @extend_schema(
        operation_id="createLeague",
        tags=["leagues"],
        request=NewLeagueRequest,
        responses={201: LeagueSerializer, **problems("muted")},
        examples=[asks({"name": "Friday club"}), answers(examples.LEAGUE)],
    )
    def post(self, request: Request) -> Response:
        """Open a league, with the caller as its organiser."""
        terms = read_terms(read_body(NewLeagueRequest, request))
        return answer(request, organising.create(current_user(request), **terms).pk, 201)


class StartView(RepeatableView):
    pools = {"POST": Pool.HISTORY}

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        return answer(request, UUID(receipt.subject))

    @extend_schema(
        operation_id="startLeague",
        tags=["leagues"],
        request=None,
        responses={
            200: LeagueSerializer,
            **problems("forbidden", "already_started", "cancelled", "too_few_entrants"),
        },
        examples=[answers(examples.LEAGUE)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The organiser deals the first round. The others follow by themselves."""
        read_no_body(request)
        organising.start(id, current_user(request))
        return answer(request, id)


class KickView(BaseView):
    throttle_classes = (throttle("league_calls"),)

    @extend_schema(
        operation_id="kickEntrant",
        tags=["leagues"],
        request=KickRequest,
        responses={200: LeagueSerializer, **problems("forbidden", "cancelled", "game_over")},
        examples=[asks({"user": "3d7e9a42-5c10-4b8f-a6e3-71f0c2d4b598"}), answers(examples.LEAGUE)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The organiser removes an entrant for good. The round no longer waits for them."""
        organising.kick(id, current_user(request), read_body(KickRequest, request)["user"])
        return answer(request, id)
