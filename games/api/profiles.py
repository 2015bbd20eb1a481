from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.http.examples import answers
from config.lib.http.serializers import ChoiceField
from config.lib.http.views import BaseView
from games.api import examples
from games.engine.rule_sets import RULE_SETS
from games.presenters.profiles import describe_profile
from games.queries.profiles import profile

_STANDING = {
    "rule_set": "classic",
    "games": 12,
    "wins": 7,
    "losses": 3,
    "rating": 1184,
    "against_people": {"games": 5, "wins": 3, "losses": 2},
}


class ResultsSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    wins = serializers.IntegerField(help_text="First places.")
    losses = serializers.IntegerField(help_text="Last places.")


class StandingSerializer(ResultsSerializer):
    """A user's finished games of one rule set, practice aside."""

    rule_set = ChoiceField(list(RULE_SETS))
    against_people = ResultsSerializer(help_text="In the games at which another person sat.")
    rating = serializers.IntegerField(
        allow_null=True, help_text="Null before the first rated game, which starts from 1000."
    )


class ProfileSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    bot = serializers.BooleanField(help_text="It is a bot account.")
    rule_sets = StandingSerializer(many=True)


class ProfileView(BaseView):
    @extend_schema(
        operation_id="getProfile",
        tags=["games"],
        responses=ProfileSerializer,
        examples=[
            answers({"id": examples.ADA.pk, "name": "Ada", "bot": False, "rule_sets": [_STANDING]})
        ],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A user's name, and their results and rating in each rule set."""
        return Response(describe_profile(profile(id)))
