from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http import meta
from config.lib.http.examples import answers, asks
from config.lib.http.schema import problems
from config.lib.http.serializers import ChoiceField, IntegerField, read_body
from config.lib.http.views import BaseView
from games.actions.quick_match import quick_match
from games.api import examples
from games.api.serializers.clocks import ClockRequest, NamedClockSerializer, read_clock
from games.api.serializers.games import GameSerializer
from games.clock.named import CLOCKS
from games.engine.rule_sets import RULE_SETS
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.presenters.views import view_for
from games.queries.lobby import waiting_by_clock


def _usual_clocks() -> list[dict[str, Any]]:
    waiting = waiting_by_clock()
    return [{"name": name, **time._asdict(), **waiting[name]} for name, time in CLOCKS.items()]


meta.add_member(
    "clocks",
    NamedClockSerializer(many=True),
    _usual_clocks,
    like=[
        {
            "name": "live",
            **CLOCKS["live"]._asdict(),
            "waiting": 3,
            "waiting_for_two": {"classic": 1},
        }
    ],
)


class QuickMatchRequest(ClockRequest):
    rule_set = ChoiceField(list(RULE_SETS), default="classic")
    players = IntegerField(default=MIN_PLAYERS, min_value=MIN_PLAYERS, max_value=MAX_PLAYERS)


class QuickMatchView(BaseView):
    @extend_schema(
        operation_id="quickMatch",
        tags=["tables"],
        request=QuickMatchRequest,
        responses={200: GameSerializer, **problems("rate_limited")},
        examples=[
            asks({"rule_set": "classic", "players": 2, "clock": "daily"}),
            answers(examples.DEALT),
        ],
    )
    def post(self, request: Request) -> Response:
        """Sit at the oldest waiting quick table with these settings, or open one. It is rated.

        Asking again gives the same seat, until the caller has moved there. With less than an
        hour a turn, a seat lapses after three minutes: ask again every minute while waiting.
        """
        user, body = current_user(request), read_body(QuickMatchRequest, request)
        return Response(view_for(quick_match(user, **body | read_clock(body)), user))
