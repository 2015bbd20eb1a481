"""What lets a phone install the table as an app."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control

from games.web.views import read_only, render_page

_HERE = Path(__file__).parent


@read_only
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"web/icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Palace",
        "scope": "/",
        "display": "standalone",
        "theme_color": "#0c1715",
        "background_color": "#0c1715",
        "icons": icons,
    }
    # With no `start_url`, the app starts at the page that it was added from, and so gets its code.
    if "here" not in request.GET:
        app["start_url"] = "/"
    return JsonResponse(app, content_type="application/manifest+json")


@read_only
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, as it can only look after the paths below its own."""
    return HttpResponse(_worker_script(), "text/javascript; charset=utf-8")


@read_only
def offline(request: HttpRequest) -> HttpResponse:
    return render_page(request, "web/offline.html", 200)


@cache
def _worker_script() -> str:
    """A browser replaces a worker whose bytes differ, so it holds a hash of the table's files."""
    served = [
        Path(storage.path(path))
        for finder in finders.get_finders()
        for path, storage in finder.list(["admin", "rest_framework", "drf_spectacular_sidecar"])
    ]
    release = hashlib.sha256()
    for file in sorted([*served, *_HERE.glob("templates/web/*")]):
        release.update(file.read_bytes())
    source = (_HERE / "worker" / "service-worker.js").read_text("utf-8")
    return source.replace('"RELEASE"', json.dumps(release.hexdigest()[:16]))
