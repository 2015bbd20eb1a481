"""Bearer tokens. `request.user` is the User, and `request.auth` the Device."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from accounts.actions.devices import mark_seen
from accounts.actions.restrictions import check_not_suspended
from accounts.models import Device, User
from accounts.queries import device_for
from config.lib.refusals import Refusal


def bearer_token(header: str) -> str:
    """The token in an Authorization header, or an empty string."""
    scheme, _, token = header.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def token_of(request: Request) -> str:
    return bearer_token(request.META.get("HTTP_AUTHORIZATION", ""))


class BearerAuthentication(BaseAuthentication):
    """A view lists in `open_to_suspended` the methods that a suspended user may still call."""

    def authenticate(self, request: Request) -> tuple[User, Device] | None:
        token = token_of(request)
        if not token:
            return None
        device = device_for(token)
        if device is None or device.user.deleting_since:
            raise AuthenticationFailed("This token is unknown or revoked. Sign in again.")
        view = (request.parser_context or {}).get("view")
        if request.method not in getattr(view, "open_to_suspended", ()):
            check_not_suspended(device.user)
        method = "GET" if request.method == "HEAD" else request.method
        if device.user.is_bot and method not in getattr(view, "bot_methods", ()):
            raise Refusal("forbidden", "A bot's token plays, and no more.")
        mark_seen(device)
        return device.user, device

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class LenientAuthentication(BearerAuthentication):
    """Ignores a revoked or suspended token, so that its client can still log in or reset."""

    def authenticate(self, request: Request) -> tuple[User, Device] | None:
        try:
            return super().authenticate(request)
        except (AuthenticationFailed, Refusal):
            return None


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class LenientScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """Reuses the scheme above, because two classes may not define the same name."""

    target_class = LenientAuthentication
    name = []

    def get_security_requirement(self, auto_schema: Any) -> dict[str, list[Any]]:
        return {"bearer": []}

    def get_security_definition(self, auto_schema: Any) -> list[dict[str, Any]]:
        return []


def optional_device(request: Request) -> Device | None:
    return request.auth if isinstance(request.auth, Device) else None


def optional_user(request: Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def optional_guest(request: Request) -> User | None:
    user = optional_user(request)
    return user if user and user.is_guest else None


def current_device(request: Request) -> Device:
    device = optional_device(request)
    if device is None:
        raise NotAuthenticated
    return device


def current_user(request: Request) -> User:
    return current_device(request).user
