from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from accounts.models import Receipt
from config.lib.links import link_to
from games.models import Game
from games.presenters.views import view_for
from games.queries.access import unless_deleted, visible_game


class GameCallView(RepeatableView):
    """Its call answers with a game, and a retry with that game as it is by then."""

    status = 200

    def answer(self, request: Request, game: Game) -> Response:
        headers = {"Location": link_to(f"/api/v1/games/{game.pk}")} if self.status == 201 else None
        return Response(view_for(game, current_user(request)), self.status, headers=headers)

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        game = visible_game(UUID(receipt.subject), current_user(request))
        with unless_deleted(game):
            return self.answer(request, game)
