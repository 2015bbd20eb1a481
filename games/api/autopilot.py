from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers, asks
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body
from config.lib.http.throttles import throttle
from games.actions.autopilot import set_autopilot
from games.api import examples
from games.api.idempotency import GameCallView
from games.api.serializers.autopilot import AutopilotRequest
from games.api.serializers.games import GameSerializer
from games.engine.plan import Plan
from games.models import Autopilot

_REFUSALS = ("forbidden", "cancelled", "game_over", "move_not_allowed")


class AutopilotView(GameCallView):
    bot_methods = ("PUT",)
    throttle_classes = (throttle("moves"),)

    @extend_schema(
        operation_id="setAutopilot",
        tags=["games"],
        request=AutopilotRequest,
        responses={200: GameSerializer, **problems(*_REFUSALS)},
        examples=[asks({"mode": "forced"}), answers(examples.PLAYING | {"autopilot": "forced"})],
    )
    def put(self, request: Request, id: UUID) -> Response:
        """Let the server make some or all of the caller's moves. Only the caller sees the mode."""
        user, body = current_user(request), read_body(AutopilotRequest, request)
        mode, go_back = Autopilot(body.pop("mode")), body.pop("then", None) == "previous"
        plan = Plan(**body) if mode == Autopilot.PLAN else None
        return self.answer(request, set_autopilot(id, user, mode, plan, go_back=go_back))
