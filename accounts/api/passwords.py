from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import passwords
from accounts.api.authentication import current_device, optional_device
from accounts.api.idempotency import SecretKeyView
from accounts.api.proof import IdentityProof, optional_password
from accounts.api.serializers import EmailField, new_password_field
from accounts.api.sessions import LenientView
from config.lib.http.examples import answers, asks
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import CharField, RequestSerializer, read_body
from config.lib.http.throttles import network_of, throttle
from config.lib.http.views import PublicView


class ForgotPasswordRequest(RequestSerializer):
    email = EmailField()


class ResetKeyRequest(RequestSerializer):
    key = CharField(max_length=256, help_text="From the mail.")


class ResetKeySerializer(serializers.Serializer[Any]):
    username = serializers.CharField(help_text="Of the account whose password the key sets.")


class ResetPasswordRequest(ResetKeyRequest):
    password = new_password_field()


class ChangePasswordRequest(RequestSerializer):
    old = optional_password("The current password. Send this or `proof`.")
    password = new_password_field()
    proof = IdentityProof(required=False)


class ForgotView(SecretKeyView, PublicView):
    pools = {"POST": Pool.PASSWORDS}
    throttle_classes = (throttle("mail_requests"),)

    @extend_schema(
        operation_id="forgotPassword",
        tags=["auth"],
        request=ForgotPasswordRequest,
        responses={204: None, **problems("forbidden")},
        examples=[asks({"email": "ada@example.com"})],
    )
    def post(self, request: Request) -> Response:
        """Mail a reset key. The answer is the same whether or not the address is known.

        Without the feature `mail` in `GET /meta`, it is `forbidden`.
        """
        passwords.request_reset(**read_body(ForgotPasswordRequest, request))
        return Response(status=204)


class ResetKeyView(PublicView):
    throttle_classes = (throttle("logins"),)

    @extend_schema(
        operation_id="checkResetKey",
        tags=["auth"],
        request=ResetKeyRequest,
        responses=ResetKeySerializer,
        examples=[asks({"key": "7b0e…"}), answers({"username": "ada"})],
    )
    def post(self, request: Request) -> Response:
        """Whose password a mailed key would set. It is not used up. A dead key is `invalid`."""
        user = passwords.owner_of(**read_body(ResetKeyRequest, request))
        return Response({"username": user.username})


class ResetView(SecretKeyView, LenientView):
    pools = {"POST": Pool.PASSWORDS}

    @extend_schema(
        operation_id="resetPassword",
        tags=["auth"],
        request=ResetPasswordRequest,
        responses={204: None},
        examples=[asks({"key": "7b0e…", "password": "two resets the pile"})],
    )
    def post(self, request: Request) -> Response:
        """Set a password with a mailed key, and sign every other device out.

        A key works once, for an hour. One from a mail about a changed address works for 7 days,
        and brings that address back.
        """
        body = read_body(ResetPasswordRequest, request)
        passwords.reset_password(
            **body, device=optional_device(request), network=network_of(request)
        )
        return Response(status=204)


class ChangeView(SecretKeyView):
    pools = {"POST": Pool.PASSWORDS}
    throttle_classes = (throttle("logins"),)

    @extend_schema(
        operation_id="changePassword",
        tags=["auth"],
        request=ChangePasswordRequest,
        responses={204: None, **problems("bad_credentials", "forbidden")},
        examples=[asks({"old": "ten burns the pile", "password": "two resets the pile"})],
    )
    def post(self, request: Request) -> Response:
        """Change the password or set a first one, and sign every other device out."""
        body = read_body(ChangePasswordRequest, request)
        passwords.change_password(current_device(request), **body, network=network_of(request))
        return Response(status=204)
