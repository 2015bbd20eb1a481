"""What load balancers and monitors ask."""

import hmac
import shutil
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpResponse
from drf_spectacular.utils import OpenApiExample, extend_schema
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib import heartbeat, metrics
from config.lib.http.views import PublicView
from config.lib.refusals import Refusal

MIN_FREE_BYTES = 2**18


class HealthSerializer(serializers.Serializer[Any]):
    status = serializers.CharField()


class HealthView(PublicView):
    @extend_schema(
        operation_id="getHealth",
        tags=["service"],
        responses=HealthSerializer,
        examples=[OpenApiExample("Healthy", {"status": "ok"})],
    )
    def get(self, request: Request) -> Response:
        """Answers 200 when the service can take moves."""
        _check_database()
        return Response({"status": "ok"})


class ReadyView(PublicView):
    @extend_schema(
        operation_id="getReadiness",
        tags=["service"],
        responses=HealthSerializer,
        examples=[OpenApiExample("Ready", {"status": "ok"})],
    )
    def get(self, request: Request) -> Response:
        """Answers 200 when the service can take moves, and bots, clocks and mail run too."""
        _check_database()
        silent = heartbeat.silent_queues()
        if silent is None:
            raise Refusal("unavailable", "Redis is not answering.")
        if silent:
            raise Refusal(
                "unavailable",
                f"No worker has been heard from lately on: {', '.join(silent)}. "
                "Check that a worker and beat are running, and can reach the database.",
            )
        return Response({"status": "ok"})


class MetricsView(PublicView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        if not settings.METRICS_TOKEN:
            raise Http404
        given = request.META.get("HTTP_AUTHORIZATION", "").encode("latin-1", "replace")
        if not hmac.compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode()):
            raise Refusal("not_authenticated", "Send the metrics token as a bearer token.")
        return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _check_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    # On a full disk SQLite still reads, but takes no move.
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < MIN_FREE_BYTES:
        raise Refusal("unavailable", "The disk is full.")
