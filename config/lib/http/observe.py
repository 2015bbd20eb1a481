"""Gives each request an id, a line in the log and a count in the metrics."""

import logging
import random
import re
import time
from collections.abc import Callable
from functools import cache
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from config.lib import logs, metrics
from config.lib.http.middleware import PROBES

logger = logging.getLogger("config.requests")

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_PROXY_ID = re.compile(r"[0-9a-f-]{16,36}")


class ObserveMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        before = logs.request_id.set(_new_request_id(request))
        try:
            response = self.get_response(request)
            response["X-Request-Id"] = logs.request_id.get()
            _record(request, response.status_code, time.perf_counter() - started)
            return response
        finally:
            logs.request_id.reset(before)


def _new_request_id(request: HttpRequest) -> str:
    """A proxy's id is kept, so that its log and ours can be read together."""
    given: str = request.META.get("HTTP_X_REQUEST_ID", "")
    return given if settings.PROXIES and _PROXY_ID.fullmatch(given) else random.randbytes(8).hex()


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    """Log the route and its ids, and not the path or the query, which may hold a code or a key."""
    match = request.resolver_match
    method = request.method if request.method in _METHODS else "OTHER"
    route = _with_braces(match.route) if match else "other"
    metrics.count_request(method, route, status, seconds)

    ids = match.kwargs.items() if match else ()
    about = "".join(f" {name}={value}" for name, value in ids if isinstance(value, UUID))
    level = logging.DEBUG if route in PROBES else logging.INFO
    level = logging.WARNING if status >= 500 else level
    logger.log(level, "%s %s %d %.0fms%s", method, route, status, seconds * 1000, about)


@cache
def _with_braces(route: str) -> str:
    """Write `games/<uuid:id>` as the schema does: `/games/{id}`."""
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
