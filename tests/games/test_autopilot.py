import pytest

from games.models import Game
from tests.client import refusal
from tests.games.tables import Table, ok, position, seat

HANDS = ("3C 4C 5C", "3D 4D 5D")


def switch(table, person, mode):
    return person.put(f"{table.path}/autopilot", {"mode": mode})


def made(table):
    table.settle()
    return [(entry["source"], entry["move"]["type"]) for entry in table.log(table.people[-1])]


@pytest.mark.parametrize(
    ("mine", "moves"),
    [
        (seat("3C"), [("autopilot", "pick_up")]),
        (seat(face_down="KC KH"), [("autopilot", "flip")]),
        (seat("3C KC"), []),
    ],
)
def test_forced_makes_only_the_moves_that_hold_no_decision(ada, bob, mine, moves):
    table = Table(ada, bob, position=position(mine, "4D", pile="9C"))
    assert made(table) == []
    assert ok(switch(table, ada, "forced"))["autopilot"] == "forced"
    assert made(table) == moves


def test_a_move_that_the_rules_force_is_marked_so_whatever_the_mode(ada, bob):
    table = Table(ada, bob, rule_set="royal", position=position("3C", "4D", pile="9C"))
    ok(switch(table, ada, "full"))
    assert made(table) == [("forced", "pick_up")]


def test_full_chosen_in_the_lobby_plays_a_whole_game_and_misses_no_turn(ada, bob):
    table = Table(ada, rule_set="royal")
    ok(switch(table, ada, "full"))
    ok(table.join(bob))
    assert made(table) == [("autopilot", "ready")]
    ok(switch(table, bob, "full"))
    table.settle()
    view = table.view()
    assert (view["status"], view["your_last_version"]) == ("finished", 0)
    assert {entry["source"] for entry in table.log()} <= {"autopilot", "forced"}


def test_it_keeps_the_tables_pace_even_past_the_deadline(clock, ada, bob):
    table = Table(ada, bob, pace_seconds=10, turn_seconds=5, position=position(*HANDS))
    ok(switch(table, ada, "full"))
    clock.passes(seconds=7)
    assert made(table) == []
    clock.passes(seconds=3)
    assert made(table) == [("autopilot", "play")]


def test_the_player_can_still_move_first_or_switch_it_off(ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    for person in ada, bob:
        ok(switch(table, person, "full"))
    ok(table.play(ada, "4C"))
    ok(switch(table, bob, "off"))
    assert made(table) == [("player", "play")]
    assert table.row.due_at == table.row.deadline


def test_switching_it_on_at_ones_turn_calls_a_worker(sent, ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    ok(switch(table, ada, "full"))
    assert [task[:2] for task in sent] == [("games.advance", (table.id, 0))]


def test_a_rated_game_refuses_full_but_not_forced(ada, bob):
    table = Table(ada, bob)
    Game.objects.update(rated=True)
    assert refusal(switch(table, ada, "full")) == "move_not_allowed"
    assert table.view()["autopilot"] == "off"
    ok(switch(table, ada, "forced"))


@pytest.mark.parametrize("mode", ["forced", "full"])
def test_others_see_nothing_but_a_new_revision(ada, bob, cy, mode):
    table = Table(ada, bob, public=True, position=position(*HANDS))

    def seen():
        shown = [table.view(bob), table.view(cy), *ok(bob.get("/games"))["results"]]
        return [one | {"revision": None} for one in shown]

    before = seen()
    ok(switch(table, ada, mode))
    assert seen() == before


def test_a_retry_changes_nothing_even_after_the_end(ada, bob):
    table = Table(ada, bob, position=position(*HANDS))
    assert ok(switch(table, ada, "forced")) == ok(switch(table, ada, "forced"))
    ok(table.move(bob, "resign"))
    ok(switch(table, ada, "forced"))
    assert refusal(switch(table, ada, "full")) == "game_over"


def test_it_takes_a_seat_a_table_and_a_known_mode(ada, cy):
    table = Table(ada)
    assert refusal(switch(table, ada, "on")) == "invalid /mode"
    assert refusal(switch(table, cy, "full")) == "not_found"
    assert refusal(switch(Table(ada, public=True), cy, "full")) == "forbidden"
    ada.post(f"{table.path}/leave")
    assert refusal(switch(table, ada, "full")) == "cancelled"


def test_a_replay_from_another_seat_does_not_show_its_mode(ada, bob):
    table = Table(ada, bob, position=position("3C", "4D"))
    ok(switch(table, bob, "forced"))
    ok(table.play(ada, "3C"))
    modes = [ok(one.get(f"{table.path}/replay?seat=1"))["autopilot"] for one in (ada, bob)]
    assert modes == [None, "forced"]
