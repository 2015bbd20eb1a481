"""Clocks stand still while no web process is alive."""

from games.actions.outages import note_web_alive
from games.models import Outage
from games.tasks.sweep import sweep
from tests.games.tables import Table, ok, position

START = position("3C 4C 5C", "4D 9D KD")


def test_nobody_is_timed_out_and_afterwards_everyone_has_the_time_they_had(clock, ada, bob):
    table = Table(ada, bob, position=START, turn_seconds=30)
    clock.passes(seconds=10)
    for _ in range(4):
        clock.outage(seconds=40)
        assert not table.work()
    seen = table.view()
    note_web_alive()
    sweep()
    assert (table.seconds_left, table.row.version, Outage.objects.count()) == (20, 0, 0)
    assert table.view()["revision"] > seen["revision"]
    clock.passes(seconds=19)
    assert not table.work()
    clock.passes(seconds=1)
    assert table.work()
    assert table.log()[0]["source"] == "timeout"


def test_a_worker_that_comes_before_the_sweep_resumes_the_clock_itself(clock, ada, bob):
    table = Table(ada, bob, position=START, turn_seconds=30)
    clock.outage(seconds=60)
    note_web_alive()
    table.work()
    sweep()
    assert (table.seconds_left, table.row.version) == (30, 0)


def test_bots_go_on_and_a_turn_that_began_in_the_outage_starts_whole(clock, ada):
    table = Table(ada, bots=["normal"], position=START, turn_seconds=30)
    ok(table.play(ada, "3C"))
    clock.outage(seconds=20)
    assert table.work()
    clock.outage(seconds=20)
    note_web_alive()
    sweep()
    assert (table.seconds_left, table.row.version) == (30, 2)


def test_each_of_two_outages_is_given_back_once(clock, ada, bob):
    table = Table(ada, bob, position=START, turn_seconds=30)
    for _ in range(2):
        clock.outage(seconds=100)
        clock.passes(seconds=5)
    for _ in range(3):
        sweep()
    assert (table.seconds_left, Outage.objects.count()) == (20, 0)


def test_a_turn_that_began_after_the_outage_gains_nothing(clock, ada, bob):
    table = Table(ada, bob, position=START, turn_seconds=30)
    clock.outage(seconds=100)
    clock.passes(seconds=2)
    ok(table.play(ada, "3C"))
    sweep()
    assert table.seconds_left == 30


def test_a_deadline_that_passed_before_the_outage_still_counts(clock, ada, bob):
    table = Table(ada, bob, position=START, turn_seconds=5)
    clock.passes(seconds=5)
    clock.outage(seconds=100)
    assert table.work()
    assert not table.work()
    assert [line["source"] for line in table.log()] == ["timeout"]
