"""What Firebase is sent, and what is made of its answers."""

import sys
import threading
from datetime import timedelta
from unittest.mock import ANY

import pytest

from accounts.models import Device
from config.lib.errors import CannotStart
from games.models import Delivery, Push
from games.notify.channels import firebase as sender
from tests.games.notify.conftest import reachable
from tests.games.notify.stand_in import failure
from tests.games.tables import Table, ok, position

TURN = [("ada", "your_turn")]
BAD_TOKEN = "The registration token is not a valid FCM registration token"


@pytest.fixture
def table(clock, firebase, ada, bob):
    return Table(ada, bob, turn_seconds=3000, position=position("3C 4C 5C", "3D 4D 5D"))


@pytest.fixture
def tablet(ada):
    return Device.objects.create(user_id=ada.id, push_kind="fid", push_address="tablet")


def has_address(address):
    return Device.objects.filter(push_address=address).exists()


@pytest.mark.filterwarnings("ignore:Message.token is deprecated")
@pytest.mark.parametrize("kind", ["token", "fid"])
def test_a_push_holds_this_and_nothing_else(clock, firebase, table, ada, kind):
    reachable(ada, **{kind: "phone"})
    clock.after(seconds=5)
    game = table.row
    [message] = firebase.messages
    key, seconds = game.pk.hex, message["webpush"]["headers"]["TTL"]
    assert message == {
        kind: "phone",
        "data": {"type": "your_turn", "game": table.id, "revision": str(game.revision)},
        "notification": {"title": "Palace", "body": "It is your turn."},
        "android": {
            "collapse_key": key,
            "priority": "high",
            "ttl": f"{seconds}s",
            "notification": {"tag": key},
        },
        "apns": {
            "headers": {
                "apns-collapse-id": key,
                "apns-expiration": str(int(game.deadline.timestamp())),
            },
            "payload": {"aps": {"sound": "default"}},
        },
        "webpush": {"headers": {"Topic": key, "TTL": ANY}, "notification": {"tag": key}},
    }
    assert int(seconds) == 2995


@pytest.mark.parametrize(
    "answer",
    [
        failure(404, "UNREGISTERED"),
        failure(404, "UNREGISTERED", apple="Unregistered"),
        failure(400, "INVALID_ARGUMENT", says=BAD_TOKEN),
        failure(400, "INVALID_ARGUMENT", field="message.fid"),
    ],
)
def test_a_dead_address_is_forgotten_and_its_device_stays_signed_in(
    firebase, after, table, ada, answer
):
    firebase.answers["ada"] = answer
    assert (after(5), after(600)) == (TURN, [])
    assert not has_address("ada")
    ok(ada.get("/me"))


@pytest.mark.parametrize(
    "answer",
    [
        failure(400, "INVALID_ARGUMENT", field="message.android.ttl"),
        failure(400, "INVALID_ARGUMENT", says="Request contains an invalid argument."),
        (400, {"error": {"message": "Bad Request"}}),
        failure(403, "SENDER_ID_MISMATCH"),
        failure(401, "THIRD_PARTY_AUTH_ERROR"),
        (404, {"error": {"message": "No such project"}}),
    ],
)
def test_a_fault_of_the_servers_is_logged_and_costs_no_address(
    firebase, after, table, caplog, answer
):
    firebase.answers["ada"] = answer
    assert (set(after(5)), after(600)) == (set(TURN), [])
    assert has_address("ada")
    assert "was refused: Firebase says" in caplog.text


@pytest.mark.parametrize("blame", [{}, {"field": "message.token"}, {"says": BAD_TOKEN}])
@pytest.mark.parametrize("reason", ["DeviceTokenNotForTopic", "TopicDisallowed", "BadDeviceToken"])
def test_a_wrong_apple_set_up_is_named_in_the_log_and_costs_no_address(
    firebase, after, table, caplog, reason, blame
):
    firebase.answers["ada"] = failure(400, "INVALID_ARGUMENT", apple=reason, **blame)
    assert (after(5), after(600)) == (TURN, [])
    assert has_address("ada")
    assert f"Apple says {reason}" in caplog.text


@pytest.mark.parametrize(("status", "code"), [(401, "UNAUTHENTICATED"), (403, "PERMISSION_DENIED")])
def test_a_key_that_firebase_refuses_is_logged_and_tried_again(
    firebase, after, table, caplog, status, code
):
    firebase.answers["ada"] = status, {"error": {"code": status, "status": code, "message": "No."}}
    assert set(after(5)) == set(TURN)  # After a 401 the library signs in afresh and sends again.
    assert code in caplog.text
    firebase.answers.clear()
    assert (after(40), after(600)) == (TURN, [])


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        (failure(500, "INTERNAL"), 30),
        (failure(503, "UNAVAILABLE"), 30),
        (failure(503, "UNAVAILABLE", retry_after=300), 300),
        (failure(429, "QUOTA_EXCEEDED"), 60),
        (failure(429, "QUOTA_EXCEEDED", retry_after=300), 300),
        (lambda: None, 30),
    ],
)
def test_a_passing_failure_is_retried_no_sooner_than_asked(
    clock, firebase, after, table, answer, wait
):
    firebase.answers["ada"] = answer
    assert after(5) == TURN
    assert Delivery.objects.get().due_at >= clock.now + timedelta(seconds=wait)
    firebase.answers.clear()
    assert (after(wait * 1.25), after(600)) == (TURN, [])


def test_a_silent_firebase_is_given_up_on_and_tried_again(firebase, after, table, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 1)
    released = threading.Event()
    firebase.answers["ada"] = released.wait
    assert after(5) == TURN
    released.set()
    assert Delivery.objects.get().attempts == 1


def test_a_key_that_google_refuses_is_logged_and_tried_again(firebase, after, table, caplog):
    firebase.signs_in = False
    assert after(5) == []
    assert "invalid_grant" in caplog.text
    firebase.signs_in = True
    assert after(40) == TURN


def test_a_retry_goes_only_to_the_device_that_was_missed(firebase, after, table, tablet):
    firebase.answers["ada"] = failure(503, "UNAVAILABLE")
    assert after(5) == [*TURN, ("tablet", "your_turn")]
    assert after(40) == TURN


def test_retries_slow_down_and_end(clock, firebase, after, ada, bob):
    Table(ada, bob, position=position("3C 4C 5C", "3D 4D 5D"))
    Push.objects.exclude(type="your_turn").delete()
    firebase.answers["ada"] = failure(503, "UNAVAILABLE")
    for wait in 30, 60, 120, 240, 480, 960, 1920, 3600, 3600, 3600:
        assert after(4500) == TURN
        assert Delivery.objects.get().due_at >= clock.now + timedelta(seconds=wait)
    assert after(4500) == []
    assert not Delivery.objects.exists()


@pytest.mark.parametrize("content", ["", "[]", '{"type": "service_account"}', '{"client": []}'])
def test_a_file_that_is_no_key_stops_the_start(firebase, content):
    sender.check_set_up()
    firebase.key_file.write_text(content)
    with pytest.raises(CannotStart, match="must name a service account's JSON key"):
        sender.check_set_up()


def test_a_damaged_key_stops_the_start(firebase):
    firebase.key_file.write_text(firebase.key_file.read_text().replace("MII", "", 1))
    with pytest.raises(CannotStart, match="must name a service account's JSON key"):
        sender.check_set_up()


def test_a_missing_extra_stops_the_start(firebase, monkeypatch):
    monkeypatch.setitem(sys.modules, "firebase_admin", None)
    with pytest.raises(CannotStart, match="install the push extra"):
        sender.check_set_up()


def test_a_push_lives_no_longer_than_firebase_allows(clock, firebase, ada, bob):
    reachable(ada, fid="phone")
    longest = {"turn_seconds": 14 * 86400, "bank_seconds": 14 * 86400, "pauses": True}
    ok(ada.put("/me/away", {"until": clock.in_(days=20)}))
    Table(ada, bob, **longest, position=position("3C", "3D"))
    clock.after(seconds=5)
    assert [message["android"]["ttl"] for message in firebase.messages] == ["2419200s"]
