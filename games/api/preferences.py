from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers, asks
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body
from config.lib.http.views import BaseView
from games.actions.preferences import change_preferences
from games.api import examples
from games.api.serializers.preferences import PreferencesRequest, PreferencesSerializer
from games.models import Preferences
from games.presenters.preferences import describe_preferences

_CHANGES = {"time_zone": "Europe/Oslo", "quiet_hours": 8}
_EXAMPLE = answers(describe_preferences(Preferences(**_CHANGES), examples.ADA))


class PreferencesView(BaseView):
    bot_methods = ()

    @extend_schema(
        operation_id="getPreferences",
        tags=["me"],
        responses=PreferencesSerializer,
        examples=[_EXAMPLE],
    )
    def get(self, request: Request) -> Response:
        """How the caller wants to play slow games."""
        user = current_user(request)
        return Response(describe_preferences(Preferences.of(user.pk), user))

    @extend_schema(
        operation_id="changePreferences",
        tags=["me"],
        request=PreferencesRequest,
        responses={200: PreferencesSerializer, **problems("forbidden")},
        examples=[asks(_CHANGES), _EXAMPLE],
    )
    def patch(self, request: Request) -> Response:
        """Change some preferences. A running turn keeps the quiet hours that it began with."""
        user, changes = current_user(request), read_body(PreferencesRequest, request)
        return Response(describe_preferences(change_preferences(user, changes), user))
