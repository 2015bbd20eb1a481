from collections import Counter

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from config.lib.http.examples import answers, asks
from config.lib.http.pools import Pool
from config.lib.http.serializers import read_body
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from config.lib.rate_limits import charge
from games.api import examples
from games.api.serializers.sync import SyncRequest, SyncResultSerializer
from games.presenters.sync import describe_changes
from games.queries.sync import Changes, changes_for

_GAME = examples.game_after(4)
_EXAMPLE = Changes([_GAME], [], [], invitation_count=0, unread=Counter({_GAME.pk: 2}), needs_you=1)


class SyncView(BaseView):
    bot_methods = ("POST",)
    pools = {"POST": Pool.LISTS}
    throttle_classes = (throttle("syncs"), throttle("listed_games"))

    @extend_schema(
        operation_id="syncMe",
        tags=["games"],
        request=SyncRequest,
        responses=SyncResultSerializer,
        examples=[
            asks({"have": [{"id": str(_GAME.pk), "revision": 1}]}),
            answers(describe_changes(_EXAMPLE, examples.ADA)),
        ],
    )
    def post(self, request: Request) -> Response:
        """All that an app needs on waking. It changes nothing, so it is safe to repeat."""
        known = read_body(SyncRequest, request).get("have", [])
        have, user = {game["id"]: game.get("revision") for game in known}, current_user(request)
        changes = changes_for(user, have)
        charge("listed_games", str(user.pk), len(changes.games))
        return Response(describe_changes(changes, user))
