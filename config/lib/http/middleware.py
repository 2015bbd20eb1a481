"""What the API and the admin each need around a request, so that neither pays for the other."""

import re
from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.csrf import CsrfViewMiddleware

from config.lib.http.handlers import respond
from config.lib.refusals import Refusal

Handler = Callable[[HttpRequest], HttpResponseBase]

PROBES = ("/healthz", "/readyz", "/metrics")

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

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(_API):
            return self.get_response(request)
        request.path_info = path = canonical_path(request.path_info)
        if path not in PROBES and not _host_is_allowed(request):  # A probe may use any name.
            return respond(Refusal("malformed", "This server does not answer to that Host header."))
        # Bodies are UTF-8 JSON whatever their label: `curl -d` calls them a form.
        request.META["CONTENT_TYPE"] = "application/json"
        response = self.get_response(request)
        response.setdefault("Cache-Control", "private, no-cache")
        if response.status_code == 405:  # DRF lists OPTIONS even where it refuses it.
            response["Allow"] = response.get("Allow", "").removesuffix(", OPTIONS")
        if isinstance(response, HttpResponse) and response.status_code not in (204, 304):
            response["Content-Length"] = len(response.content)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Lets views outside DRF raise a refusal too."""
        return respond(error) if isinstance(error, Refusal) else None


class AdminMiddleware:
    """Sessions, CSRF, users, messages and frame protection, under /admin/ only."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.csrf = CsrfViewMiddleware(
            AuthenticationMiddleware(MessageMiddleware(XFrameOptionsMiddleware(get_response)))
        )
        self.get_admin_response: Any = SessionMiddleware(convert_exception_to_response(self.csrf))

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        handler: Handler = self.get_admin_response if _is_admin(request) else self.get_response
        return handler(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        if _is_admin(request) and self.csrf.process_view(request, *view):
            return respond(Refusal("forbidden", "This form has expired. Reload it and try again."))
        return None


def _host_is_allowed(request: HttpRequest) -> bool:
    try:
        request.get_host()
    except DisallowedHost:
        return False
    return True


def _is_admin(request: HttpRequest) -> bool:
    return request.path_info.startswith("/admin/")
