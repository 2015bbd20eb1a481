"""Pushes that are muted, wait for the morning, or are left to a plan."""

from datetime import datetime

import pytest

from games.models import Push
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("firebase")

HANDS = ("3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")
HOUR = 3600
TURN, REMINDER = [("ada", "your_turn")], [("ada", "deadline_near")]


@pytest.fixture
def at(clock, after, ada):
    """`at(2, "07:00")` goes to that day of January and time in Oslo, and says what was sent."""

    def go_to(day, time):
        clock.move_to(datetime.fromisoformat(f"2030-01-{day:02}T{time}+01:00"))
        return after(0)

    go_to(1, "12:00")
    ok(ada.patch("/me/preferences", {"time_zone": "Europe/Oslo", "quiet_hours": 8}))
    return go_to


def test_a_muted_type_is_not_sent_and_the_others_are(after, ada, bob):
    ok(ada.patch("/me/preferences", {"muted": "your_turn, message"}))
    table = Table(ada, bob)
    ok(bob.post(f"{table.path}/messages", {"text": "Hello"}))
    assert after(5) == [("bob", "your_turn")]
    ok(table.move(bob, "resign"))
    assert after(0) == [("ada", "finished"), ("bob", "finished")]


@pytest.mark.parametrize("pauses", [False, True])
def test_a_slow_games_pushes_wait_for_the_morning(at, ada, bob, pauses):
    at(1, "23:30")
    table = Table(ada, bob, pauses=pauses)
    ok(bob.post(f"{table.path}/messages", {"text": "Hello"}))
    assert at(1, "23:31") == [("bob", "your_turn")]
    assert at(2, "06:59:59") == []
    assert at(2, "07:00") == [("ada", "message"), *TURN]
    assert at(2, "08:00") == []


def test_a_live_games_pushes_do_not_wait(at, ada, bob):
    at(1, "23:30")
    Table(ada, bob, turn_seconds=HOUR - 1, position=position(*HANDS))
    assert at(1, "23:31") == TURN


def test_a_turn_that_was_taken_in_the_night_is_not_announced(at, ada, bob):
    at(1, "23:30")
    table = Table(ada, bob, position=position(*HANDS))
    assert at(1, "23:31") == []
    ok(table.play(ada, "3C"))
    assert at(2, "07:00") == [("bob", "your_turn")]


def test_an_invitation_is_not_announced_after_a_block_in_the_night(at, ada, bob):
    ok(ada.post("/auth/register", {"username": "ada", "password": "correct horse"}))
    at(1, "23:30")
    ok(bob.post(f"{Table(bob).path}/invitations", {"username": "ada"}))
    assert at(1, "23:31") == []
    ada.put(f"/me/blocks/{bob.id}")
    assert at(2, "07:00") == []
    assert not Push.objects.exists()


@pytest.mark.parametrize("change", [{"quiet_hours": 0}, {"time_zone": "Asia/Tokyo"}])
def test_a_waiting_push_follows_a_change_of_quiet_hours(at, ada, bob, change):
    at(1, "23:30")
    Table(ada, bob, position=position(*HANDS))
    assert at(1, "23:31") == []
    ok(ada.patch("/me/preferences", change))
    assert at(1, "23:32") == TURN


@pytest.mark.parametrize(
    ("hours", "early", "due"), [(18, "21:59", "22:00"), (12, "20:59", "21:00")]
)
def test_a_deadline_in_the_night_is_announced_in_the_evening(at, ada, bob, hours, early, due):
    Table(ada, bob, turn_seconds=hours * HOUR, pauses=False, position=position(*HANDS))
    assert (at(1, "12:01"), at(1, early), at(1, due)) == (TURN, [], REMINDER)
    assert at(2, "07:00") == []


def test_a_deadline_just_after_waking_is_announced_in_the_evening(at, ada, bob):
    Table(ada, bob, turn_seconds=19 * HOUR + 300, pauses=False, position=position(*HANDS))
    assert (at(1, "12:01"), at(1, "22:04"), at(1, "22:05")) == (TURN, [], REMINDER)


def test_a_reminder_waits_for_the_morning_if_there_is_time_then(at, ada, bob):
    Table(ada, bob, turn_seconds=24 * HOUR, pauses=False, position=position(*HANDS))
    assert (at(1, "12:01"), at(2, "06:30"), at(2, "07:00")) == (TURN, [], REMINDER)


def test_a_plan_calls_its_owner_only_when_it_stops(after, ada, bob):
    table = Table(bob, ada, position=position("3D 5D 6D 7D", "4C 9C KC"))
    ok(ada.put(f"{table.path}/autopilot", {"mode": "plan", "ranks": ["4"]}))
    ok(table.play(bob, "3D"))
    assert after(5) == []
    assert table.work()
    assert after(60) == [("bob", "your_turn")]
    ok(table.play(bob, "5D"))
    assert not table.work()
    assert after(5) == TURN


def test_a_turn_that_a_plan_gives_back_is_announced(after, ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    ok(ada.put(f"{table.path}/autopilot", {"mode": "plan"}))
    assert after(5) == []
    ok(ada.put(f"{table.path}/autopilot", {"mode": "plan", "ranks": ["K"]}))
    assert after(40) == TURN
