from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from config.lib.http.handlers import refused

# What a link picks up at its end from the sentence around it.
_STRAY = "/.,;:!?)]>'\"* \n"

_PAGE = "web/page.html"
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    # The one policy names only the service worker, so no string can be parsed as HTML.
    "require-trusted-types-for 'script'",
    "trusted-types service-worker",
)


def read_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A POST gets 405, where the CSRF check would answer first with 403."""
    return csrf_exempt(require_safe(view))


@read_only
def page(request: HttpRequest, **_: object) -> HttpResponse:
    return render_page(request, _PAGE, 200)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Mends a pasted link if it can. If not, a browser gets the page, to say what is wrong."""
    if request.method not in ("GET", "HEAD") or request.path_info.startswith("/api/"):
        return refused(request, exception)
    mended = request.path_info.lower().rstrip(_STRAY) or "/"
    if mended != request.path_info and _is_a_screen(mended):
        query = request.META.get("QUERY_STRING")
        return HttpResponseRedirect(escape_uri_path(mended) + (f"?{query}" if query else ""))
    wants_html = "text/html" in request.headers.get("Accept", "")
    response = render_page(request, _PAGE, 404) if wants_html else refused(request, exception)
    patch_vary_headers(response, ["Accept"])
    return response


def _is_a_screen(path: str) -> bool:
    match = is_valid_path(path)
    return bool(match and match.func is page)


def render_page(
    request: HttpRequest, template: str, status: int, context: Any = None, forms: str = "none"
) -> HttpResponse:
    response = render(request, template, context, status=status)
    response["Content-Security-Policy"] = "; ".join([*_POLICY, f"form-action '{forms}'"])
    response["Cache-Control"] = "no-cache"
    return response
