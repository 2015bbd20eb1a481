from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import apple_events
from accounts.oidc import apple
from config.lib.http.examples import asks
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import CharField, read_body
from config.lib.http.throttles import throttle
from config.lib.http.views import PublicView


class AppleEventRequest(serializers.Serializer[Any]):
    """Fields that Apple may add are ignored."""

    payload = CharField(max_length=8192, help_text="A token that Apple has signed.")


class AppleEventsView(PublicView):
    pools = {"POST": Pool.PROOFS}
    throttle_classes = (throttle("logins"),)

    @extend_schema(
        operation_id="receiveAppleEvent",
        tags=["service"],
        request=AppleEventRequest,
        responses={200: OpenApiResponse(), **problems("bad_credentials", "not_found")},
        examples=[asks({"payload": "eyJhbGciOi…"})],
    )
    def post(self, request: Request) -> Response:
        """Apple's server-to-server notifications. An app never calls this."""
        apple_events.handle(apple.read_event(read_body(AppleEventRequest, request)["payload"]))
        return Response()
