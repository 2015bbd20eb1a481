from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from config.lib.http.examples import answers, asks
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body, read_no_body
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView, PublicView
from leagues.actions import entering
from leagues.api import examples
from leagues.api.reading import answer
from leagues.api.serializers import JoinLeagueRequest, LeagueInviteSerializer, LeagueSerializer
from leagues.presenters import preview
from leagues.queries import invited_league


class InviteView(PublicView):
    throttle_classes = (throttle("invite_codes"),)

    @extend_schema(
        operation_id="getLeagueInvite",
        tags=["leagues"],
        responses=LeagueInviteSerializer,
        examples=[answers(examples.INVITE)],
    )
    def get(self, request: Request, code: str) -> Response:
        """What someone with a league's code sees before joining."""
        return Response(preview(invited_league(code)))


class JoinView(BaseView):
    bot_methods = ("POST",)
    throttle_classes = (throttle("invite_codes"),)

    @extend_schema(
        operation_id="joinLeague",
        tags=["leagues"],
        request=JoinLeagueRequest,
        responses={
            200: LeagueSerializer,
            **problems("not_found", "forbidden", "table_full", "cancelled", "game_over"),
        },
        examples=[asks({"code": "R4TN8BQC"}), answers(examples.LEAGUE)],
    )
    def post(self, request: Request) -> Response:
        """Enter from the next round, or come back. Joining twice is the same as once."""
        league = invited_league(read_body(JoinLeagueRequest, request)["code"])
        entering.join(league.pk, current_user(request))
        return answer(request, league.pk)


class LeaveView(RepeatableView):
    bot_methods = ("POST",)

    @extend_schema(
        operation_id="leaveLeague",
        tags=["leagues"],
        request=None,
        responses={204: None, **problems("cancelled", "game_over")},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Stay out of later rounds. A game that is running goes on."""
        read_no_body(request)
        entering.leave(id, current_user(request))
        return Response(status=204)
