from uuid import uuid4

import pytest

from accounts.models import Device
from games.models import ExpoTicket, NoticeType
from games.notify import notices
from games.tasks.notify import tidy_notifications
from tests.games.notify.conftest import reachable
from tests.games.tables import Table, ok, position

TURN = [("ada", "your_turn")]


@pytest.fixture
def ada(person, expo):
    return reachable(person("Ada"), token="ExponentPushToken[ada]")


@pytest.fixture
def table(clock, ada, bob):
    return Table(ada, bob, turn_seconds=3000, position=position("3C 4C", "3D 4D"))


@pytest.fixture
def after(clock, expo):
    def sent_after(seconds):
        clock.after(seconds=seconds)
        tidy_notifications()
        return expo.take()

    return sent_after


def can_be_reached(user):
    return ok(user.get("/me/devices"))["results"][0]["push"]


def add_phones(user, names):
    for name in names:
        address = f"ExponentPushToken[{name}]"
        Device.objects.create(
            user_id=user.id, token_hash=uuid4().hex, push_kind="token", push_address=address
        )


def test_a_message_holds_this_and_nothing_else(clock, expo, table, settings):
    settings.EXPO_ACCESS_TOKEN = "made-up"
    clock.after(seconds=5)
    game = table.row
    assert expo.messages == [
        {
            "to": "ExponentPushToken[ada]",
            "title": "Palace",
            "body": "It is your turn.",
            "data": {"type": "your_turn", "game": table.id, "revision": str(game.revision)},
            "badge": 1,
            "sound": "default",
            "priority": "high",
            "ttl": 2995,
            "collapseId": game.pk.hex,
            "tag": game.pk.hex,
        }
    ]
    assert expo.tokens_seen == ["Bearer made-up"]


def test_only_an_address_that_can_be_reached_counts(ada, bob):
    assert (can_be_reached(ada), can_be_reached(bob)) == (True, False)  # Bob's is Firebase's.
    assert bob.post("/me/push/test").status_code == 403


def test_a_call_takes_a_hundred_messages(expo, after, ada):
    add_phones(ada, range(119))
    notices.tell(ada.id, NoticeType.STAFF, "Hello.")
    assert len(after(1)) == 120
    assert expo.calls == [100, 20]


def test_another_apps_token_keeps_nobody_from_their_push(after, table, ada):
    add_phones(ada, ["other/phone"])
    assert after(5) == [*TURN, ("other/phone", "your_turn")]
    assert after(600) == []


def test_a_ticket_can_report_a_dead_device(expo, after, table, ada):
    expo.in_tickets["ada"] = "DeviceNotRegistered"
    assert (after(5), can_be_reached(ada)) == (TURN, False)


def test_a_receipt_can_report_it_later_or_much_later(expo, after, table, ada):
    expo.in_receipts["ada"], expo.has_receipts = "DeviceNotRegistered", False
    assert (after(5), after(900), can_be_reached(ada)) == (TURN, [], True)
    expo.has_receipts = True
    assert (after(900), can_be_reached(ada)) == ([], False)
    assert not ExpoTicket.objects.exists()


def test_a_receipt_that_never_comes_is_given_up_on(expo, after, ada):
    expo.has_receipts = False
    ada.post("/me/push/test")
    for seconds in [1] + [8 * 3600] * 7:
        after(seconds)
    assert (ExpoTicket.objects.count(), can_be_reached(ada)) == (0, True)


@pytest.mark.parametrize("where", ["in_tickets", "in_receipts"])
def test_wrong_credentials_are_logged_and_cost_no_address(expo, after, table, ada, caplog, where):
    getattr(expo, where)["ada"] = "InvalidCredentials"
    assert (after(5), after(900), can_be_reached(ada)) == (TURN, [], True)
    assert "InvalidCredentials" in caplog.text


@pytest.mark.parametrize("outage", [(503,), (429, {}), (401, {}), (200, "<html>"), (200,)])
def test_an_outage_is_waited_out(expo, after, table, outage):
    expo.outage = outage
    assert after(5) == []
    expo.outage = None
    assert (after(40), after(600)) == (TURN, [])
