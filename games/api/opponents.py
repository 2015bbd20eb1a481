from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.views import BaseView
from games.api import examples
from games.queries.opponents import opponents_of

_EXAMPLE = {
    "user": examples.ADA.pk,
    "name": "Ada",
    "bot": False,
    "games": 5,
    "ahead": 3,
    "behind": 2,
    "last_played": examples.NOW,
}


class OpponentSerializer(serializers.Serializer[Any]):
    """Someone whom the caller has played, and the score between the two."""

    user = serializers.UUIDField()
    name = serializers.CharField()
    bot = serializers.BooleanField(help_text="It is a bot account.")
    games = serializers.IntegerField(help_text="Finished together, and not void.")
    ahead = serializers.IntegerField(help_text="Games where the caller had the better place.")
    behind = serializers.IntegerField(help_text="Games where the caller had the worse place.")
    last_played = serializers.DateTimeField(help_text="When the latest of them finished.")


def _present(row: dict[str, Any]) -> dict[str, Any]:
    """The query cannot call it `bot`, since a seat has a column of that name."""
    return {"bot" if key == "is_bot" else key: value for key, value in row.items()}


class OpponentsView(BaseView):
    @extend_schema(
        operation_id="listOpponents",
        tags=["tables"],
        parameters=[PageQuery],
        responses=page_of(OpponentSerializer),
        examples=[lists(_EXAMPLE)],
    )
    def get(self, request: Request) -> Response:
        """Everyone whom the caller has played, latest first, but for the blocked and deleted."""
        page = paginate(request, opponents_of(current_user(request)), "-last_played", "-user")
        return page.response(_present)
