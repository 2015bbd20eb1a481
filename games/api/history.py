"""Pages of the log and of frames. Versions have no gaps, so a version serves as the cursor."""

from collections.abc import Iterable
from typing import Any

from orjson import Fragment
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from config.lib.http.json import dumps
from config.lib.http.paging import Page, wrong_cursor
from config.lib.http.serializers import CharField, IntegerField, QuerySerializer
from config.lib.links import link_for_caller
from games.api.serializers.moves import MAX_VERSION
from games.limits import DEFAULT_HISTORY_PAGE, MAX_HISTORY_PAGE
from games.models import Game
from games.presenters.views import Json


class HistoryQuery(QuerySerializer):
    after = IntegerField(
        required=False, min_value=0, max_value=MAX_VERSION, help_text="Only later versions."
    )
    cursor = CharField(required=False, help_text="The `next_cursor` of the page before.")
    limit = IntegerField(
        default=DEFAULT_HISTORY_PAGE,
        min_value=1,
        max_value=MAX_HISTORY_PAGE,
        help_text="Rows in a page.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "cursor" in attrs:
            try:
                attrs["after"] = self.fields["after"].run_validation(attrs.pop("cursor"))
            except ValidationError:
                raise wrong_cursor() from None
        return attrs


def history_page(request: Request, game: Game, rows: Iterable[Json], last: int) -> Response:
    """A page whose rows run up to the version `last`."""
    # Each row is serialized at once, as holding hundreds of views triggers full garbage
    # collections.
    results = [Fragment(dumps(row)) for row in rows]
    if last >= game.version:
        return Page(results).response()
    url = remove_query_param(link_for_caller(request, request.get_full_path()), "cursor")
    return Page(results, replace_query_param(url, "after", last), str(last)).response()
