"""A rating's history, and the leaderboards."""

from itertools import count
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.queries import known_user
from config.lib.http.examples import answers, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.serializers import ChoiceField, read_query
from config.lib.http.views import BaseView
from config.lib.refusals import Refusal
from games.api import examples
from games.engine.rule_sets import RULE_SETS
from games.limits import LEADERBOARD_DAYS
from games.presenters.profiles import describe_leader, describe_own_place, describe_step
from games.queries.ratings import history_of, leaders, own_place, rank_of

_ADA = {"rank": 1, "user": examples.ADA.pk, "name": "Ada", "rating": 1412, "games": 37}


class RatingsQuery(PageQuery):
    rule_set = ChoiceField(list(RULE_SETS), default="classic")


class RatingStepSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField(help_text="When the game ended.")
    rating = serializers.IntegerField(help_text="After the game.")


class LeaderSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="From 1. No two rows share one.")
    user = serializers.UUIDField()
    name = serializers.CharField()
    rating = serializers.IntegerField()
    games = serializers.IntegerField(help_text="Rated games of this rule set.")


class LeaderboardLacksSerializer(serializers.Serializer[Any]):
    """What keeps the caller off a leaderboard."""

    account = serializers.BooleanField(help_text="They have no username.")
    games = serializers.IntegerField(help_text="The least number of rated games still to play.")
    opponents = serializers.IntegerField(help_text="Different accounts still to meet in those.")
    recent_game = serializers.BooleanField(
        help_text=f"Their last rated game is over {LEADERBOARD_DAYS} days old."
    )


class OwnPlaceSerializer(LeaderSerializer):
    rank = serializers.IntegerField(allow_null=True)
    rating = serializers.IntegerField(allow_null=True, help_text="Null before a rated game.")
    lacks = LeaderboardLacksSerializer(required=False, help_text="Only where `rank` is null.")


class LeaderPageSerializer(type(page_of(LeaderSerializer))):  # type: ignore[misc]
    you = OwnPlaceSerializer(help_text="The caller's row, on every page.")


class RatingsView(BaseView):
    @extend_schema(
        operation_id="listRatings",
        tags=["games"],
        parameters=[RatingsQuery],
        responses=page_of(RatingStepSerializer),
        examples=[lists({"at": examples.NOW, "rating": 1105})],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A user's rating after each rated game of a rule set, oldest first."""
        steps = history_of(known_user(id), read_query(RatingsQuery, request)["rule_set"])
        return paginate(request, steps, "at", "seat_id").response(describe_step)


class LeaderboardView(BaseView):
    @extend_schema(
        operation_id="getLeaderboard",
        tags=["games"],
        parameters=[OpenApiParameter("rule_set", location=OpenApiParameter.PATH), PageQuery],
        responses=LeaderPageSerializer,
        examples=[answers({"results": [_ADA], "next": None, "next_cursor": None, "you": _ADA})],
    )
    def get(self, request: Request, rule_set: str) -> Response:
        """The accounts that have played enough rated games, and lately, best first."""
        if rule_set not in RULE_SETS:
            raise Refusal("not_found", f"The rule sets are: {', '.join(RULE_SETS)}.")
        page = paginate(request, leaders(rule_set), "-mu", "id")
        ranks = count(rank_of(page.rows[0]) if page.rows else 1)
        response = page.response(lambda leader: describe_leader(leader, next(ranks)))
        response.data["you"] = describe_own_place(*own_place(current_user(request), rule_set))
        return response
