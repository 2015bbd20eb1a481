"""A question over the API: its moves, its view, the clock, records and packed games."""

import pytest

from games.actions import packing
from games.queries.verify import faults_of
from tests.client import refusal
from tests.games.engine.test_questions import POWERS
from tests.games.tables import Table, ok, position

RULES = {"powers": POWERS}


@pytest.fixture
def asked(ada, bob, cy):
    start = position("XR 5C", "5D 6D", "5H 6H", pile="6C")
    table = Table(ada, bob, cy, rules=RULES, position=start)
    ok(table.play(ada, "XR"))
    return table


def test_a_question_is_answered_as_typed_and_can_be_sent_again(asked, ada, bob):
    view = asked.view(bob)
    assert (view["question"], view["pile_ranks"], view["legal_moves"]) == ("rank", ["6", None], [])
    answer = {"type": "choose", "rank": "k", "version": 1}
    for _ in range(2):
        view = ok(asked.post(ada, answer))
    assert (view["version"], view["to_beat"], view["to_beat_rank"]) == (2, "XR", "K")
    assert view["last_move"]["events"] == [{"type": "chose", "seat": 0, "rank": "K"}]
    assert refusal(asked.post(ada, answer | {"rank": "Q"})) == "stale_version"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "invalid /rank"),
        ({"rank": "K", "must_play": "lower"}, "invalid /must_play"),
        ({"must_play": "any"}, "invalid /must_play"),
        ({"must_play": "lower"}, "move_not_allowed"),
        ({"rank": "5"}, "does_not_fit"),
    ],
)
def test_a_wrong_answer_changes_nothing(asked, ada, fields, code):
    assert (refusal(asked.move(ada, "choose", **fields)), asked.row.version) == (code, 1)


def test_a_time_out_answers_every_question_as_one_missed_turn(clock, asked):
    asked.time_out(clock)
    view = asked.view()
    assert (view["question"], view["seats"][0]["missed_turns"]) == (None, 1)
    assert asked.log()[1]["move"] == {"type": "choose", "rank": "T"}


def test_a_plan_leaves_the_question_to_its_owner(asked, ada):
    ok(ada.put(f"{asked.path}/autopilot", {"mode": "plan"}))
    assert (asked.work(), asked.view()["needs_you"]) == (False, True)


def test_a_whole_game_is_played_from_legal_moves_and_then_packed_and_imported(clock, ada):
    rules = RULES | {"mimic_ranks": ["7", "A", "3", "K"], "invisible_repeats": True}
    hands = "XR 7C AC 3C", "XB 7D AD 3D 4D", "7H AH 3H 8H"
    table = Table(ada, bots=["easy", "normal"], rules=rules, position=position(*hands))
    end, log = table.play_out(), table.log()
    assert {"choose", "target"} & {entry["move"]["type"] for entry in log}
    record = ok(ada.get(f"{table.path}/export"))
    clock.passes(minutes=2)
    packing.pack_next(packing.due())
    assert (bool(table.row.packed), table.log(), faults_of(table.row)) == (True, log, [])
    copy = ok(ada.post("/replays", record))
    assert (copy["rules"], copy["loser"]) == (end["rules"], end["loser"])
