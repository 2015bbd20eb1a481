from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from accounts.api.authentication import current_user
from config.lib.http.downloads import Download
from config.lib.http.examples import answers
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from games.api import examples
from games.presenters.personal_data import personal_data

_EXAMPLE = {"exported_at": examples.NOW, "user": {"name": "Ada"}, "messages": [], "games": []}


class PersonalDataView(BaseView):
    bot_methods = ()
    open_to_suspended = ("GET", "HEAD")
    throttle_classes = (throttle("exports"),)

    @extend_schema(
        operation_id="exportMe",
        tags=["me"],
        responses=OpenApiTypes.OBJECT,
        examples=[answers(_EXAMPLE)],
    )
    def get(self, request: Request) -> Download:
        """All that is stored about the caller, as a file to save. It can be tens of megabytes.

        It has no secret card of a running game, and no message of another person.
        """
        pieces = personal_data(current_user(request))
        return Download(pieces, "application/json; charset=utf-8", "palace-account.json")
