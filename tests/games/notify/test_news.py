"""Who is told what, and when."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import Device, User
from games.models import Invitation, Push
from games.notify import outbox
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("firebase")

HANDS = ("3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")
HOUR = 3600


def invite(table, sender, invited):
    invitation = Invitation.objects.create(game=table.row, user_id=invited.id, sender_id=sender.id)
    outbox.record_invitation(invitation)


def test_a_player_hears_of_their_turn_once_after_a_few_seconds(after, ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    assert Push.objects.get(type="your_turn").due_at > table.row.active_at
    assert after(5) == [("ada", "your_turn")]
    ok(table.play(ada, "3C"))
    assert after(5) == [("bob", "your_turn")]
    assert after(HOUR) == []


def test_a_player_who_has_moved_by_then_is_not_disturbed(after, ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    ok(table.play(ada, "3C"))
    ok(table.play(bob, "3D"))
    assert after(5) == [("ada", "your_turn")]


def test_the_deal_calls_everyone_once_and_then_whoever_leads(clock, after, ada, bob):
    table = Table(ada, bob)
    assert after(5) == [("ada", "your_turn"), ("bob", "your_turn")]
    clock.passes(seconds=60)
    ok(table.move(ada, "ready"))
    assert after(5) == []
    ok(table.move(bob, "ready"))
    assert after(5) == [("ada" if table.on_turn() is ada else "bob", "your_turn")]


def test_a_change_that_leaves_the_turn_alone_calls_nobody_again(clock, after, ada, bob, person):
    cy = person()
    table = Table(ada, bob, cy, position=position(*HANDS, "9H"))
    after(5)
    clock.passes(seconds=60)
    ok(bob.put("/me/name", {"name": "Robert"}))
    ok(table.move(cy, "resign"))
    assert after(5) == []


@pytest.mark.parametrize(("rule_set", "mode"), [("royal", "off"), ("classic", "forced")])
def test_a_turn_that_the_server_plays_calls_nobody(after, ada, bob, rule_set, mode):
    table = Table(ada, bob, rule_set=rule_set, position=position("3C", "4D", pile="9C"))
    ok(ada.put(f"{table.path}/autopilot", {"mode": mode}))
    assert after(5) == []


@pytest.mark.parametrize(
    ("turn", "notice"), [(HOUR, HOUR / 4), (24 * HOUR, 6 * HOUR), (336 * HOUR, 24 * HOUR)]
)
def test_a_long_turn_gets_one_reminder(after, ada, bob, turn, notice):
    Table(ada, bob, turn_seconds=turn, position=position(*HANDS))
    assert after(turn - notice - 120) == [("ada", "your_turn")]
    assert after(122) == [("ada", "deadline_near")]
    assert after(notice - 3) == []  # The deadline is a second away.


def test_a_turn_under_an_hour_gets_none(after, ada, bob):
    Table(ada, bob, turn_seconds=HOUR - 1, position=position(*HANDS))
    assert after(HOUR - 2) == [("ada", "your_turn")]
    assert not Push.objects.exists()


def test_no_reminder_comes_after_the_move_or_the_deadline(after, ada, bob):
    table = Table(ada, bob, turn_seconds=HOUR, position=position(*HANDS))
    ok(table.play(ada, "3C"))
    assert after(HOUR + 2) == []
    assert not Push.objects.exists()


def test_everyone_hears_of_the_end_once(after, ada, bob):
    table = Table(ada, bob, position=position("3C", "4D 5D"))
    ok(table.play(ada, "3C"))
    assert after(0) == [("ada", "finished"), ("bob", "finished")]
    assert bob.delete("/me").status_code == 204  # Which changes the finished game.
    assert after(5) + after(4 * 24 * HOUR) == []
    assert not Push.objects.exists()


def test_an_invited_person_hears_of_it(after, ada, bob):
    invite(Table(ada), ada, bob)
    assert after(0) == [("bob", "invited")]


@pytest.mark.parametrize("ending", ["declined", "cancelled", "kicked"])
def test_an_invitation_that_no_longer_stands_is_not_sent(after, ada, bob, ending):
    table = Table(ada, players=3)
    invite(table, ada, bob)
    if ending == "declined":
        Invitation.objects.all().delete()
    elif ending == "cancelled":
        ada.post(f"{table.path}/leave")
    else:
        ok(table.join(bob))
        ok(ada.post(f"{table.path}/kick", {"user": bob.id}))
    assert after(0) == []


@pytest.mark.parametrize(
    "leave",
    [
        lambda ada: ada.post("/auth/logout"),
        lambda ada: ada.delete("/me/push"),
        lambda ada: ada.delete("/me"),
        lambda ada: User.objects.filter(pk=ada.id).update(is_active=False),
    ],
    ids=["revoked", "opted out", "deleted", "suspended"],
)
def test_nothing_reaches_someone_who_has_gone(after, ada, bob, leave):
    Table(ada, bob, position=position(*HANDS))
    leave(ada)
    assert "ada" not in dict(after(5) + after(4 * 24 * HOUR - 10))  # Just before the deadline.
    assert not Push.objects.exists()


def test_a_guests_pushes_follow_their_seat_to_the_account(after, anonymous, ada, bob):
    account = {"username": "ada", "password": "correct horse"}
    ok(anonymous.post("/auth/register", account))
    Table(ada, bob, position=position(*HANDS))
    user = ok(ada.post("/auth/login", account))["user"]["id"]
    phone = Device.objects.filter(user=user).latest("created_at")
    Device.objects.filter(pk=phone.pk).update(push_kind="fid", push_address="account")
    assert after(5) == [("account", "your_turn")]


def test_a_move_that_is_rolled_back_leaves_no_push(after, ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    with transaction.atomic():
        ok(table.play(ada, "3C"))
        transaction.set_rollback(True)
    assert after(5) == [("ada", "your_turn")]


def test_push_costs_a_move_one_query(ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    with CaptureQueriesContext(connection) as captured:
        ok(table.play(ada, "3C"))
    assert sum("games_push" in query["sql"] for query in captured) == 1
