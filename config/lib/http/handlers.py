"""Turns every exception, DRF's and Django's alike, into a problem response."""

import logging
import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from rest_framework import exceptions

from config.lib.http.json import dumps
from config.lib.http.problems import CODES, CONTENT_TYPE, RETRY_STATUSES, document
from config.lib.http.serializers import refuse_fields
from config.lib.refusals import Refusal

logger = logging.getLogger(__name__)


def respond(refusal: Refusal) -> HttpResponse:
    status = CODES[refusal.code].status
    response = HttpResponse(dumps(document(refusal)), CONTENT_TYPE, status)
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    # Not after a 413: that body must drain, or its sender would see a reset instead of the answer.
    if status == 408:
        response["Connection"] = "close"
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status in RETRY_STATUSES:
        response["Retry-After"] = refusal.retry_after
    return response


def as_refusal(error: BaseException | None) -> Refusal | None:
    """The refusal that an exception stands for, or None if it is a bug."""
    match error:
        case Refusal():
            return error
        case exceptions.ValidationError():
            return refuse_fields(error)
        case exceptions.NotAuthenticated():
            return Refusal(
                "not_authenticated",
                "Send `Authorization: Bearer TOKEN`. POST /api/v1/auth/guest gives a token.",
            )
        case exceptions.AuthenticationFailed():
            return Refusal("not_authenticated", str(error.detail))
        case exceptions.ParseError():
            return Refusal("malformed", str(error.detail))
        case exceptions.MethodNotAllowed():
            return Refusal("method_not_allowed", f"{error.detail} See the Allow header.")
        case exceptions.PermissionDenied() | PermissionDenied():
            return Refusal("forbidden", "You may not do this.")
        case exceptions.NotFound() | Http404():
            return Refusal("not_found", "There is nothing here. /api/v1/docs lists the addresses.")
        case RequestDataTooBig():
            return too_large()
        case OperationalError() | InterfaceError():
            logger.warning("The database is unavailable: %s", error)
            return Refusal("unavailable", "The database is not answering. Try again shortly.")
    return None


def too_large() -> Refusal:
    return Refusal("too_large", f"The body must be at most {settings.MAX_BODY_BYTES} bytes.")


def api_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    refusal = as_refusal(error)
    return respond(refusal) if refusal else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    unreadable = Refusal("malformed", "The request is not readable. Check its query string.")
    return respond(as_refusal(exception) or unreadable)


def refused(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's own 403 and 404."""
    return respond(as_refusal(exception) or _failure())


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return respond(Refusal("forbidden", "This form has expired. Reload it and try again."))


def server_error(request: HttpRequest) -> HttpResponse:
    return respond(as_refusal(sys.exception()) or _failure())


def _failure() -> Refusal:
    return Refusal("server_error", "The server failed, and has logged why. Try again later.")
