from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers
from config.lib.http.views import BaseView
from games.api import examples
from games.queries.series import series_of

_ADA = {"user": examples.ADA.pk, "name": "Ada", "bot": False, "games": 5}
_BOB = {"user": "3d7e9a42-5c10-4b8f-a6e3-71f0c2d4b598", "name": "Bob", "bot": False, "games": 5}
_TALLY = [_ADA | {"wins": 3, "losses": 2}, _BOB | {"wins": 2, "losses": 3}]


class ScoreSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    bot = serializers.BooleanField(help_text="It is a bot account.")
    games = serializers.IntegerField()
    wins = serializers.IntegerField(help_text="First places.")
    losses = serializers.IntegerField(help_text="Last places.")


class TallyRowSerializer(ScoreSerializer):
    user = serializers.UUIDField()


class SeriesSerializer(serializers.Serializer[Any]):
    """A game and its chain of rematches."""

    id = serializers.UUIDField(help_text="The id of the first game.")
    games = serializers.IntegerField(help_text="How many are finished, and not void.")
    tally = TallyRowSerializer(many=True, help_text="Its people, most wins first.")
    bots = ScoreSerializer(many=True, help_text="Its bots, by name, in the same order.")


class SeriesView(BaseView):
    @extend_schema(
        operation_id="getSeries",
        tags=["games"],
        responses=SeriesSerializer,
        examples=[answers({"id": examples.LOBBY["id"], "games": 5, "tally": _TALLY, "bots": []})],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The running score of a chain of rematches, for anyone who has a seat in one of them."""
        return Response(series_of(id, current_user(request))._asdict())
