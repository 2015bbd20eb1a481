from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import sign_in
from accounts.api.authentication import current_device
from accounts.api.idempotency import SecretKeyView
from accounts.models import Device
from accounts.push_addresses import service_of
from config.lib.http.examples import lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.views import BaseView
from config.lib.refusals import Refusal


class DeviceSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    current = serializers.BooleanField(help_text="Whether it is the device that asks.")
    user_agent = serializers.CharField(help_text="Its User-Agent header when it signed in.")
    push = serializers.BooleanField(
        help_text="Whether it has a push address that this server can reach."
    )
    created_at = serializers.DateTimeField()
    last_seen_at = serializers.DateTimeField(help_text="To the hour.")


def _present(device: Device, caller: Device) -> dict[str, Any]:
    return {
        "id": device.id,
        "current": device == caller,
        "user_agent": device.user_agent,
        "push": service_of(device) is not None,
        "created_at": device.created_at,
        "last_seen_at": device.last_seen_at,
    }


_EXAMPLE = {
    "id": "c2a4f1d0-8e37-4b69-a5d2-0e9b7c6f4a13",
    "current": True,
    "user_agent": "Palace/1.0 (iPhone)",
    "push": True,
    "created_at": "2027-01-05T09:30:00Z",
    "last_seen_at": "2027-01-07T18:02:11Z",
}


class DevicesView(BaseView):
    bot_methods = ()

    @extend_schema(
        operation_id="listDevices",
        tags=["me"],
        parameters=[PageQuery],
        responses=page_of(DeviceSerializer),
        examples=[lists(_EXAMPLE)],
    )
    def get(self, request: Request) -> Response:
        """The signed-in devices, newest first."""
        caller = current_device(request)
        page = paginate(request, caller.user.devices.all(), "-created_at", "-id")
        return page.response(lambda device: _present(device, caller))


class DeviceView(SecretKeyView):
    @extend_schema(operation_id="revokeDevice", tags=["me"], responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Sign a device out."""
        if not sign_in.sign_out(current_device(request), id):
            raise Refusal("not_found", "You have no device with that id.")
        return Response(status=204)
