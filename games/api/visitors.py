"""A visitor has no token. They may see what is public or shared by a link, without user ids."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.api.authentication import optional_user
from config.lib.http.throttles import network_of
from config.lib.http.views import BaseView
from config.lib.rate_limits import spend
from games.models import Game
from games.queries.access import Viewer, shared_game, unless_deleted, visible_game

KEY = OpenApiParameter("key", description="A share link's key, which stands for a token.")


class VisitThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if not request.user.is_authenticated:
            spend("visits", network_of(request))
        return True


class OpenToVisitors(BaseView):
    """Its GET needs no token, so it must check for itself what the caller may see."""

    permission_classes = (IsAuthenticatedOrReadOnly,)
    throttle_classes = (VisitThrottle,)


class SharedView(OpenToVisitors):
    """Its GET must find the game with `open_game`, which checks the token or the key."""

    def perform_authentication(self, request: Request) -> None:
        try:
            super().perform_authentication(request)
        except AuthenticationFailed:
            # A share link must work even if the client still sends a revoked token.
            if not (request.method in SAFE_METHODS and _key(request)):
                raise


@contextmanager
def open_game(request: Request, id: UUID) -> Iterator[tuple[Game, Viewer]]:
    user, key = optional_user(request), _key(request)
    if key:
        game, viewer = shared_game(id, user, key)
    else:
        game = visible_game(id, user)
        viewer = Viewer.of(game, user)
    with unless_deleted(game):
        yield game, viewer


def _key(request: Request) -> str:
    return request.query_params.get("key", "").strip()
