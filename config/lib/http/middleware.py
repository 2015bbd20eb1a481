"""What the API needs around a request, and what it does without."""

import re
from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from config.lib.http.handlers import respond
from config.lib.refusals import Refusal

Handler = Callable[[HttpRequest], HttpResponseBase]

PROBES = ("/healthz", "/readyz", "/metrics")
REFUSAL = "palace.refusal"  # In the WSGI environ, if the server has refused the request already.
# Above a move's answer, which is a few KB: gzip would cost it CPU and save a packet or two.
COMPRESS_FROM_BYTES = 8192

_API = ("/api/", *PROBES)
_UPPER_CASE_ID = re.compile(r"[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}")


def canonical_path(path: str) -> str:
    if not path.startswith(_API):
        return path
    # Swift writes UUIDs in upper case, which Django's routes do not match.
    return _UPPER_CASE_ID.sub(lambda found: found[0].lower(), path.removesuffix("/"))


class ApiMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.gzip = GZipMiddleware(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if REFUSAL in request.META:
            return respond(request.META[REFUSAL])
        if not request.path_info.startswith(_API):
            return self.get_response(request)
        request.path_info = path = canonical_path(request.path_info)
        if path not in PROBES and not _host_is_allowed(request):  # A probe may use any name.
            return respond(Refusal("malformed", "This server does not answer to that Host header."))
        # Bodies are UTF-8 JSON whatever their label: `curl -d` calls them a form.
        request.META["CONTENT_TYPE"] = "application/json"
        response = self.get_response(request)
        response.cookies.clear()  # The API needs no CSRF cookie, and no header against framing.
        del response["X-Frame-Options"]
        response.setdefault("Cache-Control", "private, no-cache")
        if response.status_code == 405:  # DRF lists OPTIONS even where it refuses it.
            response["Allow"] = response.get("Allow", "").removesuffix(", OPTIONS")
        if isinstance(response, HttpResponse) and response.status_code not in (204, 304):
            response["Content-Length"] = size = len(response.content)
            # An answer with a token is `no-store`. Its compressed size could give the token away.
            if size >= COMPRESS_FROM_BYTES and "no-store" not in response["Cache-Control"]:
                return self.gzip.process_response(request, response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Lets views outside DRF raise a refusal too."""
        return respond(error) if isinstance(error, Refusal) else None


class _OutsideTheApi(MiddlewareMixin):
    """Skips an admin's middleware for the API, where its cycles would keep bodies in memory."""

    def __call__(self, request: HttpRequest) -> Any:
        in_api = request.path_info.startswith(_API)
        return self.get_response(request) if in_api else super().__call__(request)


class Sessions(_OutsideTheApi, SessionMiddleware):
    pass


class SessionUsers(_OutsideTheApi, AuthenticationMiddleware):
    pass


class Messages(_OutsideTheApi, MessageMiddleware):
    pass


def _host_is_allowed(request: HttpRequest) -> bool:
    try:
        request.get_host()
    except DisallowedHost:
        return False
    return True
