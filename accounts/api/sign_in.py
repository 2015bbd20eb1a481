from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import names
from accounts.actions import sign_in
from accounts.api.authentication import current_device, optional_device, optional_guest, token_of
from accounts.api.idempotency import SecretKeyView
from accounts.api.serializers import (
    USER_EXAMPLE,
    EmailField,
    name_field,
    new_password_field,
    password_field,
)
from accounts.api.sessions import (
    LenientView,
    SessionSerializer,
    SignInView,
    session_examples,
    user_agent_of,
)
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import CharField, RequestSerializer, read_body, read_no_body
from config.lib.http.throttles import network_of, throttle
from config.lib.http.views import PublicView


class GuestRequest(RequestSerializer):
    name = name_field()


class RegisterRequest(RequestSerializer):
    username = CharField(
        max_length=names.MAX_USERNAME,
        validators=[names.validate_players_username],
        help_text="Letters a to z, digits and `_.@+-`. Case does not matter.",
    )
    password = new_password_field()
    email = EmailField(default="", allow_blank=True, help_text="For resetting the password.")
    name = name_field()


class LoginRequest(RequestSerializer):
    username = CharField(max_length=256)
    password = password_field()


class GuestView(SignInView, PublicView):
    status = 201
    throttle_classes = (throttle("sign_ups"),)

    @extend_schema(
        operation_id="createGuest",
        tags=["auth"],
        request=GuestRequest,
        responses={201: SessionSerializer},
        examples=session_examples(
            {"name": "Ada"},
            USER_EXAMPLE | {"username": None, "email": None, "has_password": False, "guest": True},
        ),
    )
    def post(self, request: Request) -> Response:
        """Start playing without an account. The name is generated if absent."""
        body = read_body(GuestRequest, request)
        return self.answer(sign_in.create_guest(body.get("name"), user_agent_of(request)))


class RegisterView(SignInView):
    status = 201
    pools = {"POST": Pool.PASSWORDS}
    permission_classes = (AllowAny,)
    throttle_classes = (throttle("sign_ups"), throttle("logins"))

    @extend_schema(
        operation_id="register",
        tags=["auth"],
        request=RegisterRequest,
        responses={201: SessionSerializer, **problems("username_taken", "forbidden")},
        examples=session_examples(
            {"username": "ada", "password": "ten burns the pile", "email": "ada@example.com"},
            USER_EXAMPLE,
        ),
    )
    def post(self, request: Request) -> Response:
        """Make an account.

        With a guest's token it upgrades that guest, who keeps their id, token and games, and a
        retry answers the same.
        """
        body: dict[str, Any] = {"name": None} | read_body(RegisterRequest, request)
        if device := optional_device(request):
            token = token_of(request)
            user = sign_in.upgrade(device, **body, network=network_of(request))
            return self.answer(sign_in.Session(token, user))
        return self.answer(sign_in.register(**body, user_agent=user_agent_of(request)))


class LoginView(SignInView, LenientView):
    pools = {"POST": Pool.PASSWORDS}

    @extend_schema(
        operation_id="logIn",
        tags=["auth"],
        request=LoginRequest,
        responses={200: SessionSerializer, **problems("bad_credentials")},
        examples=session_examples(
            {"username": "ada", "password": "ten burns the pile"}, USER_EXAMPLE
        ),
    )
    def post(self, request: Request) -> Response:
        """Sign this device in.

        With a guest's token it brings along that guest's games, but for those dealt to both,
        and revokes the guest's token.
        """
        body = read_body(LoginRequest, request)
        guest = optional_guest(request)
        session = sign_in.log_in(
            **body, guest=guest, user_agent=user_agent_of(request), network=network_of(request)
        )
        return self.answer(session)


class LogoutView(SecretKeyView):
    @extend_schema(operation_id="logOut", tags=["auth"], request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Revoke this device's token. A guest cannot get back in without another device."""
        read_no_body(request)
        device = current_device(request)
        sign_in.sign_out(device, device.id)
        return Response(status=204)
