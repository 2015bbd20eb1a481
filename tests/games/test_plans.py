from functools import partial
from uuid import UUID

import pytest

from games.actions.advance import advance_game
from games.engine.plan import PLAN_IDLE_MOVES
from tests.client import refusal, together
from tests.games.tables import Table, ok, position, seat


def plan(table, person, **fields):
    return person.put(f"{table.path}/autopilot", {"mode": "plan", **fields})


def made(table):
    """What the server does now: the cards of each move, or else its type."""
    version = table.row.version
    table.settle()
    entries = table.log()[version:]
    assert {entry["source"] for entry in entries} <= {"autopilot"}
    return [" ".join(e["move"].get("cards", ())) or e["move"]["type"] for e in entries]


def inbox(person):
    return [game["id"] for game in ok(person.get("/games?needs_you=true"))["results"]]


@pytest.mark.parametrize(
    ("mine", "ranks", "moves"),
    [
        ("4C 9C 9D KC 2C", None, ["9C 9D"]),
        ("4C 9C 9D KC 2C", ["k", "9"], ["KC"]),
        ("4C 2C 2D", ["4", "2"], ["2C"]),
        ("4C 2C 2D", None, []),
        ("9C KC", ["4"], []),
        ("3C 4C", ["K"], ["pick_up"]),
        (seat(face_down="KC KH"), None, ["flip"]),
        (seat(face_up="9C KC", face_down="3C"), None, ["9C"]),
    ],
)
def test_a_plan_plays_the_first_listed_rank_that_fits(ada, bob, mine, ranks, moves):
    table = Table(ada, bob, position=position(mine, "4D 5D", pile="8C"))
    view = ok(plan(table, ada, ranks=ranks))
    assert (view["my_turn"], view["needs_you"]) == (True, not moves)
    assert inbox(ada) == ([] if moves else [table.id])
    assert made(table) == moves


def test_the_default_order_turns_over_while_the_game_is_inverted(ada, bob):
    start = position("4C 6C KC", "4D 5D", pile="8C", inverted=True)
    table = Table(ada, bob, rules={"powers": {"9": "invert"}}, position=start)
    ok(plan(table, ada))
    assert made(table) == ["6C"]


def test_a_pre_move_is_made_once_and_then_the_mode_is_forced(ada, bob):
    table = Table(ada, bob, position=position("3C 5C 7C", "4D 6D 8D"))
    ok(table.play(ada, "3C"))
    shown = ok(plan(table, ada, ranks=["5", "7"], moves=1))["plan"]
    assert shown == {"ranks": ["5", "7"], "moves": 1, "until": "end"}
    ok(table.play(bob, "4D"))
    assert made(table) == ["5C"]
    ok(table.play(bob, "6D"))
    view = table.view()
    assert (view["autopilot"], view["plan"], view["needs_you"]) == ("forced", None, True)


def test_a_plan_waits_for_a_decision_and_goes_on_afterwards(ada, bob):
    table = Table(ada, bob, position=position("2C 5C 6C", "4D 8D", pile="KC"))
    ok(plan(table, ada, moves=2))
    assert made(table) == []
    ok(table.play(ada, "2C"))
    ok(table.play(bob, "4D"))
    assert made(table) == ["5C"]
    assert table.view()["plan"]["moves"] == 1


def test_draw_empty_keeps_the_endgame_whoever_draws_the_last_card(ada, bob):
    table = Table(ada, bob, position=position("3C 5C 7C", "4D 6D 8D", draw="9C 9D"))
    ok(plan(table, ada, until="draw_empty"))
    assert made(table) == ["3C"]
    ok(table.play(bob, "4D"))
    assert (made(table), table.view()["autopilot"]) == ([], "forced")
    assert ok(plan(table, ada, until="draw_empty"))["autopilot"] == "forced"


@pytest.mark.parametrize(("ranks", "moves"), [(["4"], ["4H"]), (["7"], [])])
def test_it_matches_only_a_listed_rank(ada, bob, ranks, moves):
    table = Table(ada, bob, rule_set="royal", position=position("4C 7C 9C", "2D 7D 9D", draw="4H"))
    ok(plan(table, ada, ranks=ranks))
    ok(table.play(ada, "4C"))
    assert made(table) == moves


def test_it_takes_no_chance_and_does_not_cut_in(ada, bob):
    stuck = position("3C 4C 5C", "4D 5D 6D", pile="KC", draw="AC")
    chance = Table(ada, bob, rule_set="vandtia", position=stuck)
    cut_in = Table(ada, bob, rule_set="pub", position=position("9C", "6H 6S 9D", pile="6C 6D"))
    ok(plan(chance, ada))
    assert ok(plan(cut_in, bob))["legal_moves"][0]["type"] == "cut_in"
    assert made(chance) == made(cut_in) == []


def test_set_up_and_a_target_wait_for_the_player(ada, bob):
    table = Table(ada, bob, rated=True)
    assert (ok(plan(table, ada))["needs_you"], made(table)) == (True, [])
    start = position("XR 4C", "4D", "5D", pile="8C")
    joker = Table(ada, bob, bots=["easy"], rule_set="royal", position=start)
    ok(plan(joker, ada, ranks=["X", "4"]))
    assert made(joker) == ["XR"]
    assert (joker.view()["targeting"], joker.view()["needs_you"]) == (True, True)


def test_plans_that_pass_the_pile_back_and_forth_wake_their_owners(ada, bob):
    # Each leads a card that the other must pick up, on a table where nothing can be beaten.
    rules = {"never_on": {rank: list("3456") for rank in "3456"}, "after_pick_up": "same"}
    table = Table(ada, bob, rules=rules, position=position("3C 4C", "5D 6D"))
    for person in ada, bob:
        ok(plan(table, person))
    assert PLAN_IDLE_MOVES <= len(made(table)) <= PLAN_IDLE_MOVES + 1
    assert (table.view()["status"], inbox(ada) + inbox(bob)) == ("playing", [table.id])


def test_others_see_no_sign_of_a_plan(ada, bob, cy):
    table = Table(ada, bob, clock="daily", public=True, position=position("3C 4C", "4D 5D"))

    def seen():
        shown = [table.view(bob), table.view(cy), *ok(bob.get("/games"))["results"]]
        return [one | {"revision": None} for one in shown]

    before = seen()
    ok(plan(table, ada, ranks=["4"]))
    assert seen() == before
    assert before[0]["seats"][0]["deadline"] is not None


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"ranks": ["3", "X"]}, "/ranks/1"),
        ({"ranks": ["1"]}, "/ranks/0"),
        ({"moves": 0}, "/moves"),
        ({"until": "dawn"}, "/until"),
        ({"mode": "forced", "moves": 1}, "/moves"),
    ],
)
def test_a_bad_plan_is_refused_and_changes_nothing(ada, bob, body, field):
    table = Table(ada, bob)
    before = table.view()
    assert refusal(plan(table, ada, **body)) == f"invalid {field}"
    assert table.view() == before


def test_the_same_plan_again_changes_nothing(ada, bob):
    table = Table(ada, bob)
    assert ok(plan(table, ada, ranks=["10"])) == ok(plan(table, ada, ranks=["T"], moves=None))


def test_a_plan_its_owner_and_a_time_out_that_race_make_one_move(clock, transactional_db, ada, bob):
    for number in range(10):
        table = Table(ada, bob, turn_seconds=60, position=position("3C 4C 5C 6C", "7D 8D 9D"))
        clock.passes(seconds=62)
        if number % 2:
            ok(plan(table, ada))
        worker = partial(advance_game, UUID(table.id), 0)

        def planner(table=table, worker=worker):
            ok(plan(table, ada))
            worker()

        own = partial(table.post, ada, {"type": "play", "cards": ["6C"], "version": 0})
        response, *_ = together(own, planner, worker)
        [entry] = table.log()
        assert response.status_code == (200 if entry["source"] == "player" else 409)
