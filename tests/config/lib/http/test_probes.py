import shutil
from types import SimpleNamespace

from django import test
from django.db import connection

from config.lib import heartbeat, metrics
from tests.client import refusal


def scrape(token):
    return test.Client().get("/metrics", headers={"Authorization": f"Bearer {token}"})


def test_metrics_are_off_until_a_token_is_set_and_then_need_it(db, settings):
    assert [scrape(token).status_code for token in ("", "None")] == [404, 404]
    settings.METRICS_TOKEN = "sesame"
    assert [scrape(token).status_code for token in ("", "sésame", "sesame")] == [401, 401, 200]
    assert b"shithead" not in scrape("sesame").content.lower()


def test_requests_are_counted_by_route_so_that_no_caller_can_add_series(anonymous):
    def counted(**labels):
        return metrics.registry.get_sample_value("palace_requests_total", labels) or 0

    invites = {"method": "GET", "route": "/api/v1/invites/{code}", "status": "404"}
    strays = {"method": "OTHER", "route": "other", "status": "404"}
    before = counted(**invites), counted(**strays)
    for word in ("ONE", "TWO"):
        anonymous.get(f"/invites/{word}")
        anonymous.request(word, f"/{word}")
    assert (counted(**invites), counted(**strays)) == (before[0] + 2, before[1] + 2)


def test_readiness_names_the_queue_without_a_worker(anonymous, settings, monkeypatch):
    settings.REDIS_URL = None
    monkeypatch.setattr(heartbeat, "_noted_here", {})
    heartbeat.note("games")
    heartbeat.note("thinking")
    assert "on: mail." in anonymous.get("/readyz").json()["detail"]
    assert anonymous.get("/healthz").status_code == 200
    heartbeat.note("mail")
    assert anonymous.get("/readyz").status_code == 200
    monkeypatch.setattr(heartbeat, "SILENCE_SECONDS", 0)
    assert refusal(anonymous.get("/readyz")) == "unavailable"


def test_a_full_disk_is_unhealthy_if_it_holds_the_database(anonymous, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert anonymous.get("/healthz").status_code == (503 if connection.vendor == "sqlite" else 200)
