from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerView

from config.lib.http import handlers
from config.lib.http.views import MetaView, SchemaView
from config.server.probes import HealthView, MetricsView, ReadyView
from moderation.admin.pages import site

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("leagues.api.urls")),
    path("api/v1/", include("moderation.api.urls")),
    path("api/v1/meta", MetaView.as_view()),
    path("api/v1/schema", SchemaView.as_view(), name="schema"),
    path("api/v1/docs", SpectacularSwaggerView.as_view(), name="docs"),
    path("", include("games.web.urls")),
    path("healthz", HealthView.as_view()),
    path("readyz", ReadyView.as_view()),
    path("metrics", MetricsView.as_view()),
    path("admin", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", site.urls),
]

handler400 = handlers.bad_request
handler403 = handlers.refused
handler404 = "games.web.views.not_found"
handler500 = handlers.server_error
