"""The one table from a refusal's code to its status, and its RFC 9457 problem document."""

from typing import Any, NamedTuple

from config.lib.refusals import Refusal, mask_rude_name

MEDIA_TYPE = "application/problem+json"
CONTENT_TYPE = f"{MEDIA_TYPE}; charset=utf-8"  # Without a charset, Dart reads it as Latin-1.


class Kind(NamedTuple):
    status: int
    meaning: str


# Apps add theirs from `AppConfig.ready`.
CODES = {
    "malformed": Kind(400, "The request is not readable."),
    "invalid": Kind(400, "A field is wrong; `errors` says which and why."),
    "not_authenticated": Kind(401, "The token is missing or revoked."),
    "forbidden": Kind(403, "The caller may not do this."),
    "not_found": Kind(404, "It does not exist, or the caller may not see it."),
    "method_not_allowed": Kind(405, "This address does not take that method."),
    "request_timeout": Kind(408, "The body did not arrive in time."),
    "too_large": Kind(413, "The body is too large."),
    "rate_limited": Kind(429, "Too many requests; wait for `Retry-After` seconds."),
    "server_error": Kind(500, "The server failed."),
    "unavailable": Kind(503, "The service is down for now; wait for `Retry-After` seconds."),
}
RETRY_STATUSES = (429, 503)

# The phrases in `http.HTTPStatus` differ between versions of Python.
TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    408: "Request Timeout",
    409: "Conflict",
    413: "Request Entity Too Large",
    422: "Unprocessable Entity",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


def document(refusal: Refusal) -> dict[str, Any]:
    status = CODES[refusal.code].status
    errors = [
        {"pointer": _quotable(at), "detail": _quotable(why), "code": code, "params": params}
        for at, why, code, params in refusal.errors
    ]
    return {
        "type": "about:blank",
        "title": TITLES[status],
        "status": status,
        "code": refusal.code,
        "detail": _quotable(refusal.detail),
        **({"errors": errors} if errors else {}),
        **refusal.extra,
    }


def _quotable(text: str) -> str:
    """Errors quote the request, which may be long or rude."""
    return mask_rude_name(text if len(text) <= 1000 else text[:999] + "…")
