"""The endpoints that describe the service itself."""

from copy import deepcopy
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.http import meta
from config.lib.http.json import MAX_DEPTH
from config.lib.http.paging import MAX_LIMIT
from config.lib.rate_limits import RATES


class BaseView(APIView):
    # What a bot's token may call. It may read, and a view must open any other method to it.
    bot_methods: tuple[str, ...] = ("GET",)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Breaks DRF's reference cycles, which keep bodies in memory until a collection."""
        try:
            response = super().dispatch(request, *args, **kwargs)
            if isinstance(response, Response):
                response.render()
                response.renderer_context.clear()  # type: ignore[attr-defined]
            return response
        finally:
            self.request.parser_context = {}
            vars(self).clear()


class PublicView(BaseView):
    """Needs no token, and ignores one that is sent."""

    authentication_classes = ()
    permission_classes = (AllowAny,)


class MetaSerializer(serializers.Serializer[Any]):
    time = serializers.DateTimeField(help_text="The server's clock, which deadlines follow.")
    limits = serializers.DictField(child=serializers.IntegerField())
    features = serializers.ListField(child=serializers.CharField())

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            name: deepcopy(it.field) for name, it in meta.members.items()
        }


class MetaView(PublicView):
    @extend_schema(
        operation_id="getMeta",
        tags=["service"],
        responses=MetaSerializer,
        examples=[OpenApiExample("An installation", meta.example)],
    )
    def get(self, request: Request) -> Response:
        """The server's time, its limits, and the features that this installation has turned on."""
        limits = {
            "body_bytes": settings.MAX_BODY_BYTES,
            "body_seconds": settings.BODY_SECONDS,
            "json_depth": MAX_DEPTH,
            "page_size": MAX_LIMIT,
            **{f"{name}_per_{rate.per}": rate.allowed for name, rate in RATES.items()},
            **meta.limits,
        }
        features = meta.features | ({"rate_limits"} if settings.RATE_LIMITS else set())
        told = {"time": timezone.now(), "limits": limits, "features": sorted(features)}
        return Response(told | {name: member.read() for name, member in meta.members.items()})


@cache
def openapi_document() -> dict[str, Any]:
    document: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return document


class SchemaView(PublicView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(openapi_document())
