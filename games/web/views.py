from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy allowed, the browser refuses to parse any string as HTML.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)


@csrf_exempt  # So that a POST gets 405.
@require_safe
def page(request: HttpRequest, **_: object) -> HttpResponse:
    response = render(request, "web/page.html")
    response["Content-Security-Policy"] = "; ".join(_POLICY)
    response["Cache-Control"] = "no-cache"
    return response
