"""Hard bots think on their own queue, and are stood in for everywhere else."""

import threading
from datetime import timedelta

import pytest

from config.lib import metrics
from games import bots
from games.actions.choosing import Fallback
from games.actions.sweep import sweep
from games.bots import loading
from games.bots.hard import PLAYOUTS
from games.engine.moves import Move, MoveType
from games.tasks import kernel, turns
from tests.client import refusal
from tests.games.tables import Table, ok, position

START = position("3C 4C 5C", "4D 9D KD")
NORMAL, THOUGHT = ["4D"], ["KD"]


def play(card):
    return lambda view, rng, playouts: Move(MoveType.PLAY, cards=(card,))


@pytest.fixture
def hard(numba, monkeypatch):
    """`hard(strategy)` makes that the hard bot, with its kernel ready."""
    monkeypatch.setattr(loading, "is_ready", lambda: True)
    return lambda strategy: monkeypatch.setattr("games.bots.hard.think", strategy)


@pytest.fixture
def fallbacks():
    """The fall-backs that the metric has counted since the test began."""

    def count(reason):
        return (
            metrics.registry.get_sample_value("palace_bot_fallbacks_total", {"reason": reason}) or 0
        )

    before = {reason: count(reason) for reason in Fallback}
    return lambda: [
        reason for reason in Fallback for _ in range(int(count(reason) - before[reason]))
    ]


def at_the_bots_turn(ada, level="hard", **terms):
    table = Table(ada, bots=[level], position=START, **terms)
    ok(table.play(ada, "3C"))
    return table


def last_cards(table):
    last = table.view()["last_move"]
    assert last["source"] == "bot"
    return last["move"]["cards"]


def queues(sent):
    return [(name, options["queue"]) for name, _, options in sent]


def test_only_a_slow_bots_work_goes_to_the_thinking_queue(numba, sent, ada):
    at_the_bots_turn(ada, "normal")
    assert queues(sent) == [("games.advance", "games")]
    sent.clear()
    at_the_bots_turn(ada)
    assert queues(sent) == [("games.warm_up", "thinking"), ("games.think", "thinking")]


def test_a_medium_bot_thinks_there_too_and_is_never_hurried(
    clock, hard, sent, ada, monkeypatch, fallbacks
):
    monkeypatch.setitem(bots._STRATEGIES, "medium", lambda view, rng: play("KD")(view, rng, 0))
    table = at_the_bots_turn(ada, "medium")
    assert queues(sent) == [("games.warm_up", "thinking"), ("games.think", "thinking")]
    clock.move_to(table.row.paced_until + timedelta(seconds=1))
    turns.think(table.id, 1)
    assert (last_cards(table), fallbacks()) == (THOUGHT, [])


def test_the_thinking_task_makes_the_bots_own_move(hard, ada):
    hard(play("KD"))
    table = at_the_bots_turn(ada)
    turns.think(table.id, 1)
    assert last_cards(table) == THOUGHT


@pytest.mark.parametrize(("waited", "share", "counted"), [(0, 1, []), (1, 4, ["hurried"])])
def test_a_bot_that_waited_in_the_queue_makes_fewer_play_outs(
    clock, hard, ada, fallbacks, waited, share, counted
):
    spent = []
    hard(lambda view, rng, playouts: spent.append(playouts) or play("KD")(view, rng, playouts))
    table = at_the_bots_turn(ada)
    clock.move_to(table.row.paced_until + timedelta(seconds=waited))
    turns.think(table.id, 1)
    assert (last_cards(table), spent, fallbacks()) == (THOUGHT, [PLAYOUTS / share], counted)


def test_an_overdue_turn_is_played_as_normal_without_thinking(clock, hard, sent, ada, fallbacks):
    hard(play("KD"))
    table = at_the_bots_turn(ada)
    clock.passes(seconds=4)
    sent.clear()
    sweep()
    assert queues(sent) == [("games.advance", "games")]
    turns.advance(*sent[0][1])
    turns.think(table.id, 1)
    assert (last_cards(table), table.row.version) == (NORMAL, 2)
    assert fallbacks() == ["overdue"]


@pytest.mark.parametrize(
    "strategy", [lambda *_: 1 / 0, lambda *_: None, play("AS")], ids=["crash", "none", "illegal"]
)
def test_after_any_failure_the_move_is_normals(hard, ada, caplog, fallbacks, strategy):
    hard(strategy)
    table = at_the_bots_turn(ada)
    turns.think(table.id, 1)
    assert last_cards(table) == NORMAL
    assert "A hard bot failed" in caplog.text
    assert fallbacks() == ["failed"]


@pytest.fixture
def loads(hard, monkeypatch):
    """The kernel is being compiled. Calling this ends that, well or badly."""
    hard(play("KD"))
    monkeypatch.setattr(loading, "is_ready", lambda: False)
    monkeypatch.setattr(loading, "_finished", threading.Event())
    monkeypatch.setattr(kernel, "load_in_background", lambda: None)

    def finish(*, well):
        loading._finished.set()
        monkeypatch.setattr(loading, "is_ready", lambda: well)

    return finish


def keep_waiting(clock, table, seconds):
    for _ in range(seconds):
        turns.think(table.id, 1)
        clock.passes(seconds=1)
        sweep()


def test_a_hard_bot_waits_for_its_kernel_and_then_thinks_in_full(
    clock, loads, sent, ada, fallbacks
):
    table = at_the_bots_turn(ada)
    sent.clear()
    keep_waiting(clock, table, 40)
    assert (table.row.version, queues(sent)) == (1, [("games.think", "thinking")] * 40)
    loads(well=True)
    turns.think(table.id, 1)
    assert (last_cards(table), fallbacks()) == (THOUGHT, [])


def test_it_waits_no_longer_than_a_turn(clock, loads, ada, fallbacks):
    table = at_the_bots_turn(ada, turn_seconds=10)
    keep_waiting(clock, table, 10)
    assert table.row.version == 1
    turns.think(table.id, 1)
    assert (last_cards(table), fallbacks()) == (NORMAL, ["not_ready"])


def test_it_does_not_wait_for_a_kernel_that_failed_to_load(loads, ada, fallbacks):
    loads(well=False)
    table = at_the_bots_turn(ada)
    turns.think(table.id, 1)
    assert (last_cards(table), fallbacks()) == (NORMAL, ["not_ready"])


def test_a_match_that_was_passed_up_is_not_made_at_the_deadline(clock, hard, ada):
    start = position("7D 8D 9D", "3C 7C 8C", draw="3H 9H", turn=1)
    table = Table(ada, bots=["hard"], rule_set="royal", position=start)
    for version, strategy in enumerate([play("3C"), lambda *_: None]):
        hard(strategy)
        turns.think(table.id, version)
    assert (table.row.version, table.row.due_at) == (1, table.row.deadline)
    table.time_out(clock)
    assert table.log()[1]["source"] == "timeout"


def test_without_numba_hard_bots_and_analysis_are_refused_with_the_reason(ada, bob, monkeypatch):
    finished = Table(ada, bob, position=position("3C", "4D"))
    ok(finished.play(ada, "3C"))
    lobby = Table(ada)
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    answers = {
        "invalid /bots/1": ada.post("/games", {"bots": ["easy", "hard"]}),
        "invalid /fill_with": ada.post(f"{lobby.path}/start", {"fill_with": "hard"}),
        "forbidden": ada.get(f"{finished.path}/analysis"),
    }
    for code, answer in answers.items():
        assert refusal(answer) == code
        assert "Numba is not installed" in answer.json()["detail"]
    ok(ada.post(f"{lobby.path}/start", {"fill_with": "normal"}))
