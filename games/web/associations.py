"""The files by which iOS and Android let an app open this server's links."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control

from games.web.views import read_only

# `/account/delete` stays in the browser, since it is for people who no longer use the app.
_PATHS = ("/join/*", "/league/*", "/game/*", "/replay/*", "/account/confirm", "/account/reset")
_COMPONENTS = [{"/": path} for path in _PATHS]
_OPENS_LINKS = "delegate_permission/common.handle_all_urls"


@read_only
@cache_control(public=True, max_age=3600)
def apple(request: HttpRequest) -> HttpResponse:
    if not settings.IOS_APPS:
        raise Http404
    details = [{"appIDs": settings.IOS_APPS, "components": _COMPONENTS}]
    return JsonResponse({"applinks": {"details": details}})


@read_only
@cache_control(public=True, max_age=3600)
def android(request: HttpRequest) -> HttpResponse:
    if not settings.ANDROID_APPS:
        raise Http404
    statements = [
        {
            "relation": [_OPENS_LINKS],
            "target": {
                "namespace": "android_app",
                "package_name": package,
                "sha256_cert_fingerprints": fingerprints,
            },
            # Before Android 15, only the app's manifest says which paths it opens.
            "relation_extensions": {_OPENS_LINKS: {"dynamic_app_link_components": _COMPONENTS}},
        }
        for package, fingerprints in settings.ANDROID_APPS.items()
    ]
    return JsonResponse(statements, safe=False)
