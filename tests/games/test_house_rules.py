"""House rules everywhere that a game goes on the server."""

import random
from datetime import timedelta

import pytest
from click.testing import CliRunner

from games.bots.random_rules import random_rules
from games.commands.replay import replay
from games.queries.verify import faults_of
from tests.client import refusal
from tests.games.replays.records import imported
from tests.games.tables import Table, ok, position, seat

STUCK = position("3C 4C 5C", "6D 7D 8D", pile="KS", draw="9H 9S")
DOWN_TO_FACE_UP = position(seat(face_up="5C 9C"), "6D 7D", pile="KS")


def moves_made(table):
    return [(entry["source"], entry["move"]) for entry in table.log()]


@pytest.mark.parametrize("seed", range(4))
def test_a_game_under_any_rules_is_played_verified_exported_and_told(ada, bob, seed):
    rules = random_rules(random.Random(seed), 3).to_dict()
    table = Table(ada, rule_set=["pub", "classic"][seed % 2], rules=rules, bots=["easy", "normal"])
    for _ in range(30):
        if (view := table.view())["my_turn"]:
            ok(table.post(ada, view["legal_moves"][-1 if seed % 3 else 0]))
        else:
            table.work()
    table.move(ada, "resign")
    table.settle()
    assert faults_of(table.row) == []

    export = ada.get(f"{table.path}/export")
    copy = imported(bob, export.json())
    assert ok(bob.get(copy))["rules"] == rules
    assert ok(bob.get(f"{copy}/export")) == export.json()
    assert CliRunner().invoke(replay, ["-"], input=export.content).exit_code == 0


def test_a_record_keeps_an_option_that_was_turned_back_to_its_default(ada):
    table = Table(ada, bots=["easy"], rule_set="pub", rules={"cut_in": False, "never_on": {}})
    ok(table.move(ada, "resign"))
    copy = imported(ada, ok(ada.get(f"{table.path}/export")))
    assert ok(ada.get(copy))["rules"] == table.view()["rules"]


def test_without_a_swap_the_game_is_playing_from_the_deal(clock, ada, bob):
    table = Table(ada, bob, rules={"swap": False, "start_card": True})
    view = table.view()
    assert (view["status"], view["version"], view["turn"]) == ("playing", 0, 0)
    assert view["deadline"]
    assert len(view["pile"]) == 1
    assert refusal(table.move(ada, "ready")) == "move_not_allowed"
    table.time_out(clock)
    assert table.log()[0]["source"] == "timeout"


def test_a_bot_that_leads_without_a_swap_moves_by_itself(ada, monkeypatch):
    monkeypatch.setattr("games.actions.seating.shuffle", list.reverse)
    table = Table(ada, bots=["normal"], rules={"swap": False})
    assert table.row.due_at < table.row.paced_until + timedelta(minutes=1)
    assert table.work()


@pytest.mark.parametrize(
    ("move", "pointer"),
    [
        ({"type": "ready", "face_up": ["3C", "4C", "5C"]}, "/face_up"),
        ({"type": "flip", "slot": 2}, "/slot"),
        ({"type": "pick_up", "cards": ["3C"]}, "/cards"),
        ({"type": "cut_in"}, "/cards"),
        ({"type": "chance", "cards": ["3C"]}, "/cards"),
    ],
)
def test_a_move_that_could_never_be_made_at_this_table_is_a_wrong_field(ada, bob, move, pointer):
    table = Table(ada, bob, rules={"row_size": 2})
    assert table.move(ada, **move).json()["errors"][0]["pointer"] == pointer


def test_a_chance_that_is_retried_turns_one_card(ada, bob):
    table = Table(ada, bob, rule_set="vandtia", position=STUCK)
    chance = table.view()["legal_moves"][0]
    assert chance == {"type": "chance", "version": 0}
    assert ok(table.post(ada, chance)) == ok(table.post(ada, chance))
    assert table.view()["draw_count"] == 1


def test_a_failed_chance_that_is_not_revealed_reaches_only_its_taker(ada, bob):
    rules = {"reveal_failed_flip": False}
    table = Table(ada, bob, rule_set="vandtia", rules=rules, position=STUCK)
    ok(table.move(ada, "chance"))
    assert table.log(ada)[0]["events"][0] == {"type": "chance_failed", "seat": 0, "cards": ["9H"]}
    assert "'9H'" not in str([table.view(bob), table.log(bob), ok(bob.get("/games"))])


@pytest.mark.parametrize(("rule_set", "start"), [("vandtia", STUCK), ("pub", DOWN_TO_FACE_UP)])
def test_no_pick_up_is_made_for_a_player_who_has_a_choice(ada, bob, rule_set, start):
    table = Table(ada, bob, rule_set=rule_set, rules={"auto_pick_up": True}, position=start)
    ok(ada.put(f"{table.path}/autopilot", {"mode": "forced"}))
    assert not table.work()


@pytest.mark.parametrize("source", ["forced", "autopilot"])
def test_a_pick_up_with_the_last_face_up_card_is_made_as_the_one_legal_move(ada, bob, source):
    start = position(seat(face_up="5C"), "6D 7D", pile="KS")
    rules = {"auto_pick_up": source == "forced"}
    table = Table(ada, bob, rule_set="pub", rules=rules, position=start)
    if source == "autopilot":
        ok(ada.put(f"{table.path}/autopilot", {"mode": "forced"}))
    table.work()
    assert moves_made(table) == [(source, {"type": "pick_up", "cards": ["5C"]})]


def test_a_plan_plays_the_hand_with_its_face_up_cards_and_leaves_a_chance_to_its_owner(ada, bob):
    start = position(seat("QC", face_up="QD 5C"), "6D 7D", pile="4S")
    tables = [
        Table(ada, bob, rule_set="pub", position=start),
        Table(ada, bob, rule_set="vandtia", position=STUCK),
    ]
    for table in tables:
        ok(ada.put(f"{table.path}/autopilot", {"mode": "plan"}))
        table.work()
    played = [("autopilot", {"type": "play", "cards": ["QC", "QD"]})]
    assert [moves_made(table) for table in tables] == [played, []]


def test_a_time_out_names_the_face_up_card_to_pick_up(clock, ada, bob):
    table = Table(ada, bob, rule_set="pub", position=DOWN_TO_FACE_UP)
    table.time_out(clock)
    assert moves_made(table) == [("timeout", {"type": "pick_up", "cards": ["5C"]})]


def test_a_turn_that_goes_on_after_a_pick_up_is_missed_once(clock, ada, bob):
    start = position("3C 4C", "6D 7D", pile="KS")
    table = Table(ada, bob, rules={"after_pick_up": "same"}, position=start)
    table.time_out(clock)
    assert [move["type"] for _, move in moves_made(table)] == ["pick_up", "play"]
    assert table.view()["seats"][0]["missed_turns"] == 1
