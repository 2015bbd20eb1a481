from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import optional_user
from config.lib.http.examples import lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.serializers import ChoiceField, IntegerField, UUIDField, read_query
from games.api import examples
from games.api.serializers.games import SeatSummarySerializer
from games.api.serializers.tables import InviteSerializer
from games.api.visitors import OpenToVisitors
from games.engine.rule_sets import RULE_SETS
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.models import Status
from games.presenters.summaries import describe_table
from games.queries.lobby import public_tables


class TablesQuery(PageQuery):
    id = UUIDField(required=False, help_text="Only this table, if it passes the other filters.")
    rule_set = ChoiceField(list(RULE_SETS), required=False)
    players = IntegerField(required=False, min_value=MIN_PLAYERS, max_value=MAX_PLAYERS)
    status = ChoiceField(
        [status.value for status in Status.unfinished()],
        required=False,
        help_text="`lobby` for tables with a seat that the caller could take.",
    )


class PublicTableSerializer(InviteSerializer):
    """A public table, to join or to watch."""

    rulebook = None
    created_at = serializers.DateTimeField()
    seats = SeatSummarySerializer(many=True)


class TablesView(OpenToVisitors):
    @extend_schema(
        operation_id="listTables",
        tags=["tables"],
        parameters=[TablesQuery],
        responses=page_of(PublicTableSerializer),
        examples=[lists(describe_table(examples.lobby(), examples.ADA))],
    )
    def get(self, request: Request) -> Response:
        """Public tables to join or watch, newest first. With no token, there are no user ids."""
        user, query = optional_user(request), read_query(TablesQuery, request)
        names = ("id", "rule_set", "players", "status")
        filters = {name: query[name] for name in names if name in query}
        page = paginate(request, public_tables(user, **filters), "-created_at", "-id")
        return page.response(lambda game: describe_table(game, user))
