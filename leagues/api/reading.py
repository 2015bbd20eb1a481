from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from config.lib.links import link_to
from leagues.actions import organising
from leagues.api import examples
from leagues.api.serializers import LeagueSerializer, LeagueSummarySerializer
from leagues.presenters import describe_league, summary
from leagues.queries import leagues_of, visible_league, with_counts


def answer(request: Request, league_id: UUID, status: int = 200) -> Response:
    league = visible_league(league_id, current_user(request))
    headers = {"Location": link_to(f"/api/v1/leagues/{league_id}")} if status == 201 else None
    return Response(describe_league(league), status, headers=headers)


class LeagueView(BaseView):
    pools = {"GET": Pool.HISTORY}
    throttle_classes = (throttle("league_calls"),)

    @extend_schema(
        operation_id="getLeague",
        tags=["leagues"],
        responses=LeagueSerializer,
        examples=[answers(examples.LEAGUE)],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A league, for its organiser and its entrants."""
        return answer(request, id)

    @extend_schema(
        operation_id="cancelLeague",
        tags=["leagues"],
        responses={204: None, **problems("forbidden", "game_over")},
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """The organiser cancels the league. Its running games go on, and its results are kept."""
        organising.cancel(id, current_user(request))
        return Response(status=204)


class MyLeaguesView(BaseView):
    @extend_schema(
        operation_id="listLeagues",
        tags=["leagues"],
        parameters=[PageQuery],
        responses=page_of(LeagueSummarySerializer),
        examples=[lists(examples.SUMMARY)],
    )
    def get(self, request: Request) -> Response:
        """The leagues that the caller organises or has entered, newest first."""
        leagues = with_counts(leagues_of(current_user(request)))
        return paginate(request, leagues, "-created_at", "-id").response(summary)
