"""Work that a person waits for goes first, in the queues and in the sweep."""

import pytest

from games.actions import sweep
from tests.games.tables import Table, ok, position

START = position("3C 4C 5C", "4D 9D KD", "5H 9H KH")


def queues(sent):
    found = [(args[0], options["queue"]) for _, args, options in sent if args]
    sent.clear()
    return found


def against_bots(person, level="normal", **terms):
    return Table(person, bots=[level] * 2, position=START, **terms)


def resigned(person, level="normal"):
    table = against_bots(person, level)
    ok(table.move(person, "resign"))
    return table


def test_bots_that_are_left_alone_play_on_in_a_queue_of_their_own(sent, ada):
    table = resigned(ada)
    table.settle()
    assert table.view()["status"] == "finished"
    assert set(queues(sent)) == {(table.id, "unattended")}


def test_nor_do_they_take_the_threads_on_which_hard_bots_think(numba, sent, ada):
    resigned(ada, "hard")
    name, _, options = sent[-1]
    assert (name, options["queue"]) == ("games.think", "unattended")


def test_nobody_waits_at_a_table_that_they_have_left_to_the_autopilot(sent, ada):
    table = against_bots(ada)
    ok(ada.put(f"{table.path}/autopilot", {"mode": "full"}))
    assert queues(sent) == [(table.id, "unattended")]
    ok(ada.put(f"{table.path}/autopilot", {"mode": "off"}))
    ok(table.play(ada, "3C"))
    assert queues(sent) == [(table.id, "games")]


def test_one_person_who_still_plays_is_enough(sent, ada, bob):
    table = Table(ada, bob, bots=["normal"], position=START | {"turn": 2})
    sent.clear()
    ok(table.move(ada, "resign"))
    assert queues(sent) == [(table.id, "games")]


def test_a_person_waits_at_two_tables_at_once_and_no_more(sent, clock, ada, bob):
    tables, other = [against_bots(ada) for _ in range(5)], against_bots(bob)
    for table in tables[:4]:
        ok(table.play(ada, "3C"))
    ok(other.play(bob, "3C"))
    tables[0].work()
    tables[2].work()
    found = [queue for _, queue in queues(sent)]
    assert found == ["games", "games", "unattended", "unattended", "games", "games", "unattended"]

    clock.passes(seconds=2)
    ok(tables[4].play(ada, "3C"))
    assert queues(sent) == [(tables[4].id, "games")]


def test_a_table_whose_bots_have_moved_leaves_room_for_the_next(sent, clock, ada):
    for table in [against_bots(ada) for _ in range(5)]:
        ok(table.play(ada, "3C"))
        table.settle()
    assert {queue for _, queue in queues(sent)} == {"games"}


@pytest.mark.parametrize("due", ["time-out", "bot"])
def test_the_sweep_takes_first_what_a_person_waits_for(sent, clock, monkeypatch, ada, bob, due):
    monkeypatch.setattr(sweep, "BATCH", 2)
    alone = []
    for _ in range(3):
        alone.append(resigned(ada))
        clock.passes(seconds=1)
    awaited = against_bots(bob, turn_seconds=5)
    if due == "bot":
        ok(awaited.play(bob, "3C"))
    clock.passes(seconds=6)
    sent.clear()
    sweep.sweep()
    assert queues(sent) == [(awaited.id, "games"), (alone[0].id, "unattended")]


def test_a_time_out_is_attended_though_a_bot_was_last_to_look(sent, clock, monkeypatch, ada):
    """The bot passes up its cut-in at the person's third table."""
    monkeypatch.setattr("games.actions.advance.server_move", lambda *_: None)
    start = position("8C 9C JC", "7D 9D KD", pile="7C 7H 7S")
    terms = {"position": start, "rules": {"cut_in": True}, "turn_seconds": 5}
    *_, table = (Table(ada, bots=["normal"], **terms) for _ in range(3))
    assert queues(sent)[-1] == (table.id, "unattended")
    table.work()
    clock.passes(seconds=6)
    sweep.sweep()
    assert (table.id, "games") in queues(sent)
