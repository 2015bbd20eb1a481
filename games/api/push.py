from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_device
from accounts.api.idempotency import RepeatableView
from accounts.models import Receipt
from config.lib.http import meta
from config.lib.http.schema import problems
from config.lib.http.serializers import read_no_body
from config.lib.http.throttles import throttle
from games.actions.push import ask_for_test
from games.notify.channels import web

meta.add_member(
    "web_push_key",
    serializers.CharField(
        allow_null=True, help_text="The `applicationServerKey` for a browser, in base64url."
    ),
    web.public_key,
    like="BGxw4Pq1…",
)


class TestPushView(RepeatableView):
    throttle_classes = (throttle("test_pushes"),)

    @extend_schema(
        operation_id="testPush",
        tags=["me"],
        request=None,
        responses={202: None, **problems("forbidden")},
    )
    def post(self, request: Request) -> Response:
        """Send this device a push of the type `test`, even in quiet hours."""
        read_no_body(request)
        ask_for_test(current_device(request))
        return Response(status=202)

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        return Response(status=202)
