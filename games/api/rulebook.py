from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.http.examples import answers
from games.api import examples
from games.api.serializers.rulebook import RulebookSerializer
from games.api.visitors import KEY, SharedView, open_game
from games.presenters.rulebook import rulebook


class RulebookView(SharedView):
    @extend_schema(
        operation_id="getRulebook",
        tags=["games"],
        parameters=[KEY],
        responses=RulebookSerializer,
        examples=[answers(examples.RULEBOOK)],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The whole game as this table plays it, for someone who has never played."""
        with open_game(request, id) as (game, _):
            return Response(rulebook(game.rules, game.position))
