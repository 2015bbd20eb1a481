from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import holidays
from accounts.api.authentication import current_user
from config.lib.http import meta
from config.lib.http.examples import answers, asks
from config.lib.http.schema import problems
from config.lib.http.serializers import RequestSerializer, read_body, read_no_body
from config.lib.http.views import BaseView
from config.lib.rate_limits import spend
from games.api.serializers.times import MomentField

meta.limits["away_seconds"] = int(holidays.ALLOWANCE.total_seconds())

_UNTIL = {"until": "2027-01-11T09:30:00Z"}
_EXAMPLE = answers(_UNTIL | {"seconds_left": 23 * 86400})


class AwayRequest(RequestSerializer):
    until = MomentField(help_text="When the caller's clocks run again.")


class AwaySerializer(serializers.Serializer[Any]):
    until = serializers.DateTimeField(allow_null=True, help_text="Null when not away.")
    seconds_left = serializers.IntegerField(help_text="Of 30 days in any 365, after this holiday.")


class AwayView(BaseView):
    bot_methods = ()

    @extend_schema(
        operation_id="getAway", tags=["me"], responses=AwaySerializer, examples=[_EXAMPLE]
    )
    def get(self, request: Request) -> Response:
        """The caller's holiday, if one is running, and what is left of their allowance."""
        return Response(holidays.state_of(current_user(request))._asdict())

    @extend_schema(
        operation_id="goAway",
        tags=["me"],
        request=AwayRequest,
        responses={200: AwaySerializer, **problems("rate_limited")},
        examples=[asks(_UNTIL), _EXAMPLE],
    )
    def put(self, request: Request) -> Response:
        """Stop the caller's clocks in every game with `pauses`, from now until then."""
        user, until = current_user(request), read_body(AwayRequest, request)["until"]
        spend("holidays", str(user.pk))  # Coming back is never refused.
        return Response(holidays.go_away(user, until)._asdict())

    @extend_schema(operation_id="comeBack", tags=["me"], request=None, responses={204: None})
    def delete(self, request: Request) -> Response:
        """End the holiday, and get the rest of it back. Making a move does the same."""
        read_no_body(request)
        holidays.come_back(current_user(request))
        return Response(status=204)
