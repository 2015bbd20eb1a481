"""Pages of the log and of frames. Versions have no gaps, so a version serves as the cursor."""

from collections.abc import Iterable

from orjson import Fragment
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from config.lib.http.json import dumps
from config.lib.http.serializers import IntegerField, QuerySerializer
from games.api.serializers.moves import MAX_VERSION
from games.limits import DEFAULT_HISTORY_PAGE, MAX_HISTORY_PAGE
from games.models import Game
from games.presenters.views import Json


class HistoryQuery(QuerySerializer):
    after = IntegerField(
        required=False, min_value=0, max_value=MAX_VERSION, help_text="Only later versions."
    )
    limit = IntegerField(
        default=DEFAULT_HISTORY_PAGE,
        min_value=1,
        max_value=MAX_HISTORY_PAGE,
        help_text="Rows in a page.",
    )


def history_page(request: Request, game: Game, rows: Iterable[Json], last: int) -> Response:
    """A page whose rows run up to the version `last`."""
    more = last < game.version
    following = replace_query_param(request.build_absolute_uri(), "after", last) if more else None
    # Each row is serialized at once, as holding hundreds of views triggers full garbage
    # collections.
    results = [Fragment(dumps(row)) for row in rows]
    return Response({"results": results, "next": following})
