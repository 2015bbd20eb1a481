"""A device's push address."""

import base64
from contextlib import suppress

from django.core.validators import RegexValidator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import ValidationError

from accounts.actions import devices
from accounts.api.authentication import current_device
from accounts.push_addresses import web_push_is_installed, web_service_of
from config.lib.http.examples import asks
from config.lib.http.serializers import (
    BooleanField,
    CharField,
    FloatField,
    RequestSerializer,
    read_body,
)
from config.lib.http.views import BaseView
from config.lib.links import link_for_caller


def _address_field(help_text: str, *, required: bool = False) -> CharField:
    visible = RegexValidator(r"^[!-~]+$", "Must be ASCII without spaces.")
    return CharField(required=required, max_length=2048, validators=[visible], help_text=help_text)


def _key_bytes(text: str, length: int) -> bytes:
    with suppress(ValueError):
        if len(key := base64.urlsafe_b64decode(text + "==")) == length:
            return key
    raise ValidationError(f"Must be {length} bytes in base64url.")


class WebPushKeys(RequestSerializer):
    p256dh = CharField(max_length=128)
    auth = CharField(max_length=32)

    def validate_p256dh(self, text: str) -> str:
        if not web_push_is_installed():
            raise ValidationError("This server has no Web Push.", "unavailable")
        from cryptography.hazmat.primitives.asymmetric import ec

        key = _key_bytes(text, 65)
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), key)
        except ValueError:
            raise ValidationError("Must be a point on the curve P-256.") from None
        return base64.urlsafe_b64encode(key).decode()

    def validate_auth(self, text: str) -> str:
        return base64.urlsafe_b64encode(_key_bytes(text, 16)).decode()


class WebPushSubscription(RequestSerializer):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = _address_field("At the push service of a browser's maker.", required=True)
    expirationTime = FloatField(required=False, allow_null=True, help_text="It is ignored.")  # noqa: N815
    keys = WebPushKeys()

    def validate_endpoint(self, endpoint: str) -> str:
        if web_service_of(endpoint) is None:
            raise ValidationError(
                "Must be HTTPS at the push service of Google, Mozilla, Apple or Microsoft, "
                "or at a host that this server's operator has added."
            )
        return endpoint


class PushRequest(RequestSerializer):
    """Exactly one of `token`, `fid` and `web`."""

    one_of = ("token", "fid", "web")

    token = _address_field("An Expo push token, or a Firebase registration token.")
    fid = _address_field("A Firebase installation id.")
    web = WebPushSubscription(required=False)
    rich = BooleanField(
        required=False,
        help_text="With Firebase: true for localisation keys, names, an Android channel and a "
        "badge, in place of fixed English texts. Send it every time.",
    )


class PushView(BaseView):
    @extend_schema(
        operation_id="setPush",
        tags=["me"],
        request=PushRequest,
        responses={204: None},
        examples=[asks({"fid": "cXp0aW9uLWlkLWV4YW1wbA"})],
    )
    def put(self, request: Request) -> Response:
        """Say where pushes reach this device. Any other device loses that address."""
        body = read_body(PushRequest, request)
        rich, web = body.pop("rich", False), None
        [(kind, address)] = body.items()
        if kind == "web":
            # A notification needs a whole URL to open. Only the caller ever gets this one.
            web = address["keys"] | {"origin": link_for_caller(request, "/").rstrip("/")}
            address = address["endpoint"]
        devices.set_push_address(current_device(request), kind, address, rich=rich, web=web)
        return Response(status=204)

    @extend_schema(operation_id="clearPush", tags=["me"], responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop pushes to this device."""
        devices.clear_push_address(current_device(request))
        return Response(status=204)
