"""Where the digest's `List-Unsubscribe` points, for mail services (RFC 8058) and for people."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.notify import unsubscribing
from games.web.views import render_page


@csrf_exempt  # A mail service sends no cookie, and the key is the proof.
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """A GET only asks, since scanners open every link in a mail."""
    user = unsubscribing.user_named_in(request.GET.get("key", ""))
    done = request.method == "POST"
    if user and done:
        unsubscribing.unsubscribe(user)
    context = {"known": user is not None, "done": done}
    return render_page(request, "web/unsubscribe.html", 200 if user else 404, context, forms="self")
