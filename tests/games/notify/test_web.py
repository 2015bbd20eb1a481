import json
from datetime import timedelta
from uuid import uuid4

import pytest

from accounts.models import Device
from config import app_settings
from games.models import Delivery, NoticeType
from games.notify import notices
from tests.games.notify.conftest import reachable
from tests.games.tables import Table, ok, position

TURN = [("ada", "your_turn")]


@pytest.fixture
def ada(person, web):
    return reachable(person("Ada"), web=web.subscribe("ada"))


@pytest.fixture
def table(clock, ada, bob):
    return Table(ada, bob, name="Friday", turn_seconds=3000, position=position("3C 4C", "3D 4D"))


@pytest.fixture
def after(clock, web):
    return lambda seconds: clock.after(seconds=seconds) or web.take()


def test_a_browser_can_read_this_and_nothing_else(clock, web, table, ada):
    clock.after(seconds=5)
    [push], game = web.pushes, table.row
    assert json.loads(push.text) == {
        "web_push": 8030,
        "app_badge": 1,
        "notification": {
            "title": "Friday",
            "body": "It is your turn.",
            "navigate": f"http://testserver/game/{table.id}",
            "lang": "en",
            "tag": game.pk.hex,
            "renotify": True,
            "data": {"type": "your_turn", "game": table.id, "revision": str(game.revision)},
        },
    }
    assert (push.headers["TTL"], push.headers["Topic"]) == ("2995", game.pk.hex)
    meta = ok(ada.get("/meta"))
    assert push.server_key == meta["web_push_key"]
    assert {"web_push", "expo_push"} <= set(meta["features"])
    assert "push" not in meta["features"]


def test_the_token_is_kept_for_hours_and_never_outlives_a_day(clock, web, ada):
    for hours in 0, 2, 23:
        clock.passes(hours=hours)
        assert ada.post("/me/push/test").status_code == 202
        clock.after(seconds=1)
        assert 3600 < web.pushes[-1].claims["exp"] - clock.now.timestamp() < 86400
    first, second, third = (push.headers["Authorization"] for push in web.pushes)
    assert first == second != third


@pytest.mark.parametrize(
    "url",
    [None, "http://localhost:8000", "https://10.0.0.2", "https://pi.local", "https://a.example"],
)
def test_the_subject_is_never_one_that_apple_refuses(url):
    assert app_settings.web_push_subject(url) == "https://web.push.apple.com"


def test_the_subject_is_the_public_domain():
    assert app_settings.web_push_subject("https://cards.me:8443") == "https://cards.me"


@pytest.mark.parametrize("status", [404, 410])
def test_an_ended_subscription_is_forgotten(web, after, table, ada, status):
    web.reply = lambda: (status,)
    assert (after(5), after(600)) == (TURN, [])
    assert ok(ada.get("/me/devices"))["results"][0]["push"] is False
    assert Device.objects.get(user=ada.id).push_web is None


@pytest.mark.parametrize(
    ("reply", "wait"), [((503,), 30), (None, 30), ((429, None, {"Retry-After": 300}), 300)]
)
def test_a_passing_failure_is_retried_no_sooner_than_asked(clock, web, after, table, reply, wait):
    web.reply = lambda: reply
    assert after(5) == TURN
    assert Delivery.objects.get().due_at >= clock.now + timedelta(seconds=wait)
    web.reply = lambda: (201,)
    assert (after(wait * 1.25), after(600)) == (TURN, [])


def test_a_redirect_is_not_followed_and_the_log_has_no_endpoint(web, after, table, caplog):
    web.subscribe("elsewhere")
    web.reply = lambda: (307, None, {"Location": f"{web.url}/elsewhere"})
    assert (after(5), after(600)) == (TURN, [])
    assert "says 307" in caplog.text
    assert "/ada" not in caplog.text


def test_a_leagues_notice_opens_it_and_replaces_no_other(clock, web, ada):
    league = uuid4()
    notices.tell(ada.id, NoticeType.STAFF, "Be kind.")
    clock.after(seconds=1)
    notices.tell(ada.id, NoticeType.LEAGUE_FINISHED, "You won.", league=league)
    clock.after(seconds=1)
    warning, result = (push.notification for push in web.pushes)
    assert result["navigate"] == f"http://testserver/leagues/{league}"
    assert warning["tag"] != result["tag"]


def test_a_long_notice_still_fits(clock, web, ada):
    notices.tell(ada.id, NoticeType.STAFF, "🂡" * 5000)
    clock.after(seconds=1)
    [push] = web.pushes
    assert push.notification["body"] == "🂡" * 300 + "…"
    assert push.notification["navigate"] == "http://testserver/"


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:def",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA",
        "https://web.push.apple.com:443/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQY%2b",
        "https://push.cards.example/a",
        "https://own.example:8443/a",
    ],
)
def test_these_endpoints_are_taken(settings, web, ada, endpoint):
    settings.WEB_PUSH_HOSTS = ["push.cards.example", "own.example:8443"]
    reachable(ada, web=web.subscribe("ada") | {"endpoint": endpoint})
    assert ok(ada.get("/me/devices"))["results"][0]["push"] is True


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.cards.example/a",
        "https://fcm.googleapis.com@cards.example/a",
        "https://cards.example\\@fcm.googleapis.com/a",
        "https://cards.example#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "http://127.0.0.1:1/a",
        "http://push.cards.example/a",
        "https://own.example/a",
        "fcm.googleapis.com",
    ],
)
def test_any_other_endpoint_is_refused_and_changes_nothing(settings, web, ada, endpoint):
    settings.WEB_PUSH_HOSTS = [web.host, "push.cards.example", "own.example:8443"]
    answer = ada.put("/me/push", {"web": web.subscribe("other") | {"endpoint": endpoint}})
    assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (400, "/web/endpoint")
    assert Device.objects.get(user=ada.id).push_address == f"{web.url}/ada"


@pytest.mark.parametrize(
    ("name", "key"), [("auth", "short"), ("auth", "é" * 22), ("p256dh", "B" + "A" * 86)]
)
def test_a_key_that_could_encrypt_nothing_is_refused(web, ada, name, key):
    subscription = web.subscribe("ada")
    subscription["keys"][name] = key
    [error] = ada.put("/me/push", {"web": subscription}).json()["errors"]
    assert error["pointer"] == f"/web/keys/{name}"


def test_a_host_that_is_no_longer_allowed_is_not_called(settings, after, table, ada):
    settings.WEB_PUSH_HOSTS = []
    assert after(5) == []
    assert ok(ada.get("/me/devices"))["results"][0]["push"] is False
