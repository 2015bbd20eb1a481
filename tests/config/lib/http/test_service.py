import re
from datetime import datetime, timedelta

import pytest
from django import test
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.lib.http import meta
from tests.client import Client


def test_health_needs_no_token_and_ignores_a_dead_one(anonymous):
    assert anonymous.get("/healthz").json() == {"status": "ok"}
    assert Client("dead").get("/healthz").status_code == 200


def test_meta_tells_the_time_the_limits_and_the_features(anonymous, settings, monkeypatch):
    monkeypatch.setattr(meta, "limits", {})
    monkeypatch.setattr(meta, "features", set())
    meta.limits.update(jokers=4)
    meta.features.add("juggling")
    told = anonymous.get("/meta").json()
    assert abs(timezone.now() - datetime.fromisoformat(told["time"])) < timedelta(minutes=1)
    assert told["limits"]["body_bytes"] == settings.MAX_BODY_BYTES
    assert told["limits"]["jokers"] == 4
    assert told["features"] == ["juggling"]


def test_a_trailing_slash_is_tolerated_not_redirected(anonymous):
    assert anonymous.post("/auth/guest/", {"name": "Ada"}).json()["user"]["name"] == "Ada"
    assert anonymous.get("/healthz/").status_code == 200


def test_an_id_in_a_path_may_be_in_upper_case(person):
    assert person().put(f"/me/blocks/{person().id.upper()}").status_code == 204


@pytest.mark.parametrize("path", ["/api/v1/me", "/api/v1/docs", "/api/v1/nowhere", "/healthz"])
@pytest.mark.parametrize("session", ["short", "a" * 32])
def test_the_api_does_without_sessions_and_cookies(person, client, path, session):
    headers = {"Authorization": f"Bearer {person().token}"}
    client.cookies.load({"sessionid": session, "csrftoken": "damaged"})
    with CaptureQueriesContext(connection) as queries:
        response = client.get(path, headers=headers)
    assert not hasattr(response.wsgi_request, "session")
    assert not [query for query in queries if "django_session" in query["sql"]]
    assert not response.cookies
    assert "X-Frame-Options" not in response


@pytest.mark.parametrize(
    ("path", "status"), [("/api/v1/auth/guest", 201), ("/api/v1/nowhere", 404), ("/", 405)]
)
def test_only_the_admin_asks_for_a_csrf_token(db, path, status):
    browser = test.Client(enforce_csrf_checks=True)
    assert browser.post(path, {}, content_type="application/json").status_code == status


def test_the_docs_page_loads_only_from_this_server(anonymous):
    page = anonymous.get("/docs").content.decode()
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert "/api/v1/schema" in page
    assert len(assets) >= 3
    for asset in assets:
        assert asset.startswith("/static/")
        response = test.Client().get(asset)
        assert response.status_code == 200
        assert b"shithead" not in response.getvalue().lower()
