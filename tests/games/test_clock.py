"""Bots' turns, forced moves, time-outs and the sweep, with the tasks delivered by hand."""

from datetime import timedelta
from uuid import UUID

import pytest

from games.actions import sweep as sweeping
from games.actions.advance import advance_game
from games.actions.sweep import sweep
from tests.games.tables import Table, made, ok, position

HANDS = ("3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")


def wait_after_last_move(table):
    game = table.row
    return (game.paced_until - game.snapshot.last.at).total_seconds()


def test_a_bot_waits_for_the_pace(clock, ada):
    table = Table(ada, bots=["normal"], pace_seconds=10, position=position(*HANDS))
    ok(table.play(ada, "3C"))
    assert not table.work()
    clock.passes(seconds=10)
    assert table.work()
    assert made(table)[-1] == (1, "bot", "play")


def test_bots_in_set_up_wait_once_and_not_each(clock, ada):
    table = Table(ada, bots=["easy"] * 3, pace_seconds=10)
    assert not table.work()
    clock.passes(seconds=10)
    table.settle()
    assert [move[1:] for move in made(table)] == [("bot", "ready")] * 3


def test_a_lone_pick_up_is_made_for_the_player_after_the_pace(clock, ada, bob):
    start = position("3C 7C", "2D 3D", pile="9C")
    table = Table(ada, bob, rule_set="royal", pace_seconds=10, turn_seconds=5, position=start)
    clock.passes(seconds=7)
    assert not table.work()
    clock.passes(seconds=3)
    table.settle()
    assert made(table) == [(0, "forced", "pick_up")]
    assert table.view()["seats"][0]["missed_turns"] == 0


def test_without_auto_pick_up_the_game_waits_for_a_lone_pick_up(ada, bob):
    assert not Table(ada, bob, position=position("3C", "4D", pile="9C")).work()


@pytest.mark.parametrize(
    ("rule_set", "draw", "wait"),
    [("royal", "3H", 4), ("royal", "9H", 4), ("royal", "", 2), ("classic", "3H", 2)],
)
def test_the_pace_doubles_after_a_draw_that_could_match(ada, rule_set, draw, wait):
    start = position("3C 7C 8C", "7D 8D 9D", draw=draw)
    table = Table(ada, bots=["normal"], rule_set=rule_set, pace_seconds=2, position=start)
    ok(table.play(ada, "3C"))
    assert wait_after_last_move(table) == wait


def test_a_bot_matches_while_the_game_waits_for_a_person(ada):
    start = position("7D 8D 9D", "3C 7C 8C", draw="3H 9H", turn=1)
    table = Table(ada, bots=["normal"], rule_set="royal", position=start)
    table.settle()
    assert made(table) == [(1, "bot", "play"), (1, "bot", "match")]


def test_once_no_person_is_still_in_bots_finish_without_the_pace(ada):
    table = Table(ada, bots=["normal", "easy"], pace_seconds=10)
    ok(table.move(ada, "resign"))
    table.settle()
    assert (table.view()["status"], table.row.due_at) == ("finished", None)


def test_the_clock_restarts_when_the_turn_passes_or_its_holder_moves(clock, ada, bob, cy):
    table = Table(ada, bob, cy, turn_seconds=600, position=position("TC 4C 5C", "5D 6D", "7H"))
    for cards in "TC", "4C":
        clock.passes(seconds=300)
        ok(table.play(ada, cards))
        assert table.seconds_left == 600
    deadline = table.view()["deadline"]
    clock.passes(seconds=300)
    assert ok(table.move(cy, "resign"))["deadline"] == deadline


def test_set_up_has_one_deadline_for_all(clock, ada, bob, cy):
    table = Table(ada, bob, cy, turn_seconds=600)
    clock.passes(seconds=300)
    deadline = table.view()["deadline"]
    assert ok(table.move(ada, "ready"))["deadline"] == deadline
    table.time_out(clock)
    view = table.view()
    assert (view["status"], view["version"]) == ("playing", 3)
    assert {s["name"]: s["missed_turns"] for s in view["seats"]} == {"Ada": 0, "Bob": 1, "Cy": 1}


def test_nothing_happens_before_the_deadline(clock, ada, bob):
    table = Table(ada, bob, turn_seconds=600, position=position(*HANDS))
    clock.passes(seconds=500)
    assert not table.work()
    assert table.row.due_at == table.row.deadline


def test_a_time_out_plays_the_whole_turn_and_counts_once(clock, ada, bob):
    table = Table(ada, bob, position=position("TC 4C 5C", "6D", pile="KD"))
    table.time_out(clock)
    assert made(table) == [(0, "timeout", "play")] * 2
    view = table.view()
    assert (view["turn"], view["pile"], view["seats"][0]["missed_turns"]) == (1, ["4C"], 1)


def test_the_third_missed_turn_in_a_row_resigns(clock, ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    for cards in "3D", "4D":
        table.time_out(clock)
        ok(table.play(bob, cards))
    table.time_out(clock)
    assert made(table)[-1] == (0, "timeout", "resign")
    assert table.view()["loser"] == 0


def test_the_players_own_move_resets_the_count(clock, ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    for cards in "3D", "4D":
        table.time_out(clock)
        ok(table.play(bob, cards))
    assert table.view()["seats"][0]["missed_turns"] == 2
    assert ok(table.play(ada, "5C"))["seats"][0]["missed_turns"] == 0


def test_an_outage_costs_at_most_one_turn(clock, ada, bob):
    table = Table(ada, bob, turn_seconds=600, position=position(*HANDS))
    clock.passes(days=1)
    table.settle()
    assert len(made(table)) == 1
    assert table.seconds_left == 600


def test_a_bots_turn_is_enqueued_after_the_commit_and_a_deadline_is_not(sent, ada, bob):
    table = Table(ada, bob, bots=["easy"], pace_seconds=10, position=position(*HANDS, "9H"))
    ok(table.play(ada, "3C"))
    assert [task for task in sent if task[0] == "games.advance"] == []
    ok(table.play(bob, "3D"))
    [(_, arguments, options)] = [task for task in sent if task[0] == "games.advance"]
    assert arguments == (table.id, 2)
    assert 0 < options["countdown"] <= 10


def test_a_task_for_a_version_gone_by_or_a_missing_game_does_nothing(ada):
    table = Table(ada, bots=["easy", "easy"])
    for game_id in table.id, table.id, str(UUID(int=1)):
        advance_game(UUID(game_id), 0)
    assert table.row.version == 1


def test_the_sweep_finds_lost_tasks_deadlines_and_dead_lobbies_once(clock, sent, ada, bob):
    dead = Table(ada)
    clock.passes(days=8)
    lost, late = Table(ada, bots=["easy"]), Table(ada, bob, turn_seconds=5)
    Table(ada, bob)
    clock.passes(seconds=7)
    sent.clear()
    sweep()
    sweep()
    assert sorted(task[1] for task in sent) == sorted((t.id, 0) for t in (lost, late, dead))


def test_the_sweep_backs_off_from_a_game_that_never_moves(clock, sent, ada, bob):
    table = Table(ada, bob, turn_seconds=5)
    for wait in 10, 20, 40:
        clock.passes(seconds=100)
        deadline = table.row.deadline
        sweep()
        assert table.row.due_at == clock.now + timedelta(seconds=wait)
        assert table.row.deadline == deadline
    table.work()
    assert table.row.attempts == 0


def test_the_sweep_takes_a_backlog_in_batches(clock, sent, ada, monkeypatch):
    monkeypatch.setattr(sweeping, "BATCH", 2)
    for _ in range(3):
        Table(ada)
    clock.passes(days=8)
    sweep()
    sweep()
    assert [task[0].removeprefix("games.") for task in sent] == [
        *("advance", "advance", "sweep"),
        "advance",
    ]
