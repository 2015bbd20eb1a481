"""When a push is held back, and that none is lost."""

import threading
from uuid import UUID

import pytest

from games.models import Delivery, Push
from games.news import interests, watching
from games.notify import delivery, lanes, routing
from games.tasks.sweep import sweep
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("firebase")

HANDS = position("3C 4C 5C", "3D 4D 5D")
TURN = [("ada", "your_turn")]


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr(interests, "here", interests.Interests())
    return lambda user, table: interests.here.add(watching.subject(UUID(user.id), UUID(table.id)))


def test_a_player_at_a_live_table_gets_no_push_about_it_but_does_about_another(
    after, watch, ada, bob
):
    watch(ada, Table(ada, bob, turn_seconds=3000, position=HANDS))
    assert (after(5), after(600)) == ([], [])
    Table(ada, bob, turn_seconds=3000, position=HANDS)
    assert after(5) == TURN


def test_at_a_slow_table_each_turns_push_is_put_off_by_two_minutes(after, watch, ada, bob):
    table = Table(ada, bob, position=HANDS)
    watch(ada, table)
    assert (after(5), after(60)) == ([], [])
    ok(table.play(ada, "3C"))
    ok(table.play(bob, "3D"))
    assert (after(5), after(119), after(1), after(600)) == ([], [], TURN, [])


def test_a_device_gets_a_burst_and_then_one_in_three_minutes_and_loses_none(after, ada, bob):
    for _ in range(17):
        Table(ada, bob, position=HANDS)
    assert [len(after(seconds)) for seconds in (5, 179, 1, 180, 180)] == [15, 0, 1, 1, 0]


def test_a_push_whose_task_was_lost_is_found_again(clock, after, ada, bob):
    Table(ada, bob, position=HANDS)
    clock.passes(seconds=5)
    sweep()
    clock.tasks.clear()
    routing.route_due()
    clock.tasks.clear()
    assert (after(1), after(600)) == (TURN, [])


def test_a_push_outlives_a_crash_while_it_is_sent(after, ada, bob, monkeypatch):
    Table(ada, bob, position=HANDS)
    with monkeypatch.context() as patch:
        patch.setattr(delivery.firebase, "send", lambda letters: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            after(5)
    assert (after(40), after(600)) == (TURN, [])


def test_a_retry_is_dropped_once_the_player_has_moved(firebase, after, ada, bob):
    table = Table(ada, bob, position=HANDS)
    firebase.answers["ada"] = (503, {})
    assert after(5) == TURN
    ok(table.play(ada, "3C"))
    assert after(40) == [("bob", "your_turn")]
    assert not Delivery.objects.exists()


def test_the_next_turns_push_survives_the_routing_of_the_last(after, ada, bob, monkeypatch):
    table = Table(ada, bob, turn_seconds=3000, position=HANDS)

    def move_on(push, user):
        ok(table.play(ada, "3C"))
        ok(table.play(bob, "3D"))

    with monkeypatch.context() as patch:
        patch.setattr(routing, "news_of", move_on)
        assert after(5) == []
    assert Push.objects.filter(user=ada.id).exists()
    assert after(5) == TURN


def test_a_full_lane_turns_a_thread_away_and_leaves_the_others_open():
    inside, released, done = threading.Barrier(lanes.THREADS + 1), threading.Event(), []

    def hang():
        inside.wait()
        released.wait()

    for _ in range(lanes.THREADS):
        threading.Thread(target=lanes.work_in, args=("hung", hang)).start()
    inside.wait()
    for lane in "hung", "other":
        lanes.work_in(lane, lambda lane=lane: done.append(lane))
    released.set()
    assert done == ["other"]


def test_a_test_goes_once_to_the_calling_device_even_at_night(clock, after, ada, bob):
    ok(ada.patch("/me/preferences", {"quiet_from": f"{clock.now:%H:%M}", "quiet_hours": 8}))
    for _ in range(2):
        assert ada.post("/me/push/test", headers={"Idempotency-Key": "tap"}).status_code == 202
    assert after(0) == [("ada", "test")]
