"""Each seat's own clock: its bank, its deadline, its stand-in, and how it went out."""

import pytest

from games.actions.outages import note_web_alive
from games.tasks.sweep import sweep
from tests.client import refusal
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("clock")

HANDS = ("3C 4C 5C 6C 7C 8C", "3D 4D 5D 6D 7D 8D")
CLOCK = ("clock", "turn_seconds", "bank_seconds", "pauses", "on_absence")


def of_seats(table, name):
    return [seat[name] for seat in table.view()["seats"]]


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ({}, ("daily", 86400, 259200, True, "resign")),
        ({"clock": "live"}, ("live", 30, 60, False, "resign")),
        ({"clock": "daily", "on_absence": "stand_in"}, ("daily", 86400, 259200, True, "stand_in")),
        (
            {"clock": "daily", "bank_seconds": 0, "pauses": None},
            ("daily", 86400, 0, True, "resign"),
        ),
    ],
)
def test_a_named_clock_fills_in_what_is_absent(ada, asked, shown):
    table = Table(ada, **asked)
    for answer in table.view(), ok(ada.get(f"/invites/{table.code}")):
        assert tuple(answer[name] for name in CLOCK) == shown


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"clock": "blitz"}, "/clock"),
        ({"bank_seconds": 14 * 86400 + 1}, "/bank_seconds"),
        ({"pauses": True, "turn_seconds": 3599}, "/pauses"),
        ({"clock": "live", "pauses": True}, "/pauses"),
        ({"rated": True, "on_absence": "stand_in"}, "/on_absence"),
    ],
)
def test_a_clock_that_cannot_be_is_refused(ada, asked, field):
    assert refusal(ada.post("/games", asked)) == f"invalid {field}"
    assert ok(ada.get("/games"))["results"] == []


def test_quick_match_meets_by_the_clock_and_not_by_its_name(ada, bob, cy):
    named = ok(ada.post("/games/quick", {"clock": "live"}))
    assert ok(cy.post("/games/quick", {"turn_seconds": 30}))["id"] != named["id"]
    spelled = ok(bob.post("/games/quick", {"turn_seconds": 30, "bank_seconds": 60}))
    assert (spelled["id"], spelled["status"]) == (named["id"], "setup")


def test_a_turn_is_missed_only_when_the_bank_is_empty(clock, ada, bob):
    table = Table(ada, bob, clock="live", position=position(*HANDS))
    assert of_seats(table, "deadline") == [clock.in_(seconds=90), None]
    clock.passes(seconds=50)
    assert not table.work()
    ok(table.play(ada, "3C"))
    ok(table.play(bob, "3D"))
    assert of_seats(table, "bank_seconds") == [40, 60]
    clock.passes(seconds=69)
    assert not table.work()
    clock.passes(seconds=1)
    assert table.work()
    assert (of_seats(table, "bank_seconds"), of_seats(table, "missed_turns")) == ([0, 60], [1, 0])


def test_each_seat_pays_for_its_own_set_up(clock, ada, bob):
    table = Table(ada, bob, clock="live")
    clock.passes(seconds=40)
    first = ok(table.move(ada, "ready"))
    assert first["seats"][first["you"]]["deadline"] is None
    assert first["deadline"] == clock.in_(seconds=50)
    clock.passes(seconds=20)
    second = ok(table.move(bob, "ready"))
    assert [second["seats"][view["you"]]["bank_seconds"] for view in (first, second)] == [50, 30]


def test_switching_autopilot_on_does_not_refill_the_bank(clock, ada, bob):
    table = Table(ada, bob, clock="live", position=position(*HANDS))
    clock.passes(seconds=70)
    ok(ada.put(f"{table.path}/autopilot", {"mode": "plan"}))
    clock.passes(seconds=15)  # The worker is late.
    assert table.work()
    assert of_seats(table, "bank_seconds") == [20, 60]


@pytest.mark.parametrize("noticed", ["not yet", "by the web", "by the sweep"])
def test_no_bank_pays_for_an_outage(clock, ada, bob, noticed):
    table = Table(ada, bob, clock="live", position=position(*HANDS))
    clock.passes(seconds=40)
    clock.outage(seconds=45)
    if noticed != "not yet":
        note_web_alive()
    if noticed == "by the sweep":
        sweep()
    ok(table.play(ada, "3C"))
    assert of_seats(table, "bank_seconds") == [50, 60]


def miss_three_turns(clock, table, other):
    while table.view()["seats"][0]["missed_turns"] < 3:
        if moves := table.view(other)["legal_moves"]:
            ok(table.post(other, moves[0]))
        else:
            clock.passes(days=4)  # A turn and the whole bank.
            assert table.work()


@pytest.mark.parametrize("returns_by", ["moving", "setting a mode"])
def test_a_stand_in_plays_until_the_owner_is_back(clock, ada, bob, returns_by):
    table = Table(ada, bob, on_absence="stand_in", position=position(*HANDS))
    miss_three_turns(clock, table, bob)
    assert (table.view()["autopilot"], of_seats(table, "place")) == ("full", [None, None])
    ok(table.post(bob, table.view(bob)["legal_moves"][0]))
    assert table.work()
    assert table.log()[-1]["source"] == "autopilot"
    ok(table.post(bob, table.view(bob)["legal_moves"][0]))
    if returns_by == "moving":
        view = ok(table.post(ada, table.view()["legal_moves"][0]))
    else:
        view = ok(ada.put(f"{table.path}/autopilot", {"mode": "off"}))
        assert (view["needs_you"], table.work()) == (True, False)
    assert view["autopilot"] == table.view()["autopilot"] == "off"


def test_a_game_with_a_stand_in_exports_and_imports(clock, ada, bob):
    table = Table(ada, bob, on_absence="stand_in", position=position(*HANDS))
    miss_three_turns(clock, table, bob)
    ok(table.move(bob, "resign"))
    imported = ok(ada.post("/replays", ok(ada.get(f"{table.path}/export"))))
    assert [seat["out_by"] for seat in imported["seats"]] == ["end", "resigned"]


def test_each_seat_shows_how_it_went_out(clock, ada, bob):
    timed_out = Table(ada, bob, position=position(*HANDS))
    miss_three_turns(clock, timed_out, bob)
    assert of_seats(timed_out, "out_by") == ["timeout", "end"]
    first_frame = ok(ada.get(f"{timed_out.path}/replay?version=0"))
    assert [seat["out_by"] for seat in first_frame["seats"]] == [None, None]

    played = Table(ada, bob, bots=["easy"], position=position("3C", "4D 5D", "6H 7H"))
    ok(played.play(ada, "3C"))
    assert of_seats(played, "out_by") == ["cards", None, None]
    ok(played.move(bob, "resign"))
    assert of_seats(played, "out_by") == ["cards", "resigned", "end"]
