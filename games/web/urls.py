from django.urls import path

from games.web import associations, installing, unsubscribe
from games.web.views import page

urlpatterns = [
    path(".well-known/apple-app-site-association", associations.apple),
    path(".well-known/assetlinks.json", associations.android),
    path("account/unsubscribe", unsubscribe.page),
    path("manifest.webmanifest", installing.manifest),
    path("service-worker.js", installing.service_worker),
    path("offline", installing.offline),
    # static/web/main.js chooses the screen for each of these.
    path("", page),
    path("join/<str:code>", page),
    path("game/<uuid:id>", page),
    path("replay/<uuid:id>", page),
    path("league/<str:code>", page),
    path("leagues", page),
    path("leagues/<uuid:id>", page),
    path("install", page),
    path("learn", page),
    path("friends", page),
    path("rules", page),
    path("rules/<uuid:id>", page),
    path("study", page),
    path("study/puzzles", page),
    path("account", page),
    path("account/confirm", page),
    path("account/reset", page),
    path("account/delete", page),
]
