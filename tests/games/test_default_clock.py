"""The clock of a table whose host says little or nothing about it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.games.friends import played, rematch
from tests.games.tables import Table, ok, position

DAY = 86400


def clock_of(view):
    return view["clock"], view["turn_seconds"], view["bank_seconds"], view["pauses"]


@pytest.mark.parametrize("path", ["/games", "/games/quick"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, ("daily", DAY, 3 * DAY, True)),
        ({"pauses": False}, (None, DAY, 3 * DAY, False)),
        ({"bank_seconds": 0}, (None, DAY, 0, True)),
        ({"turn_seconds": 3600}, (None, 3600, 0, True)),
        ({"turn_seconds": 3599}, (None, 3599, 0, False)),
        ({"clock": "daily", "turn_seconds": 60}, ("daily", 60, 3 * DAY, False)),
        ({"clock": "live", "turn_seconds": 3600}, ("live", 3600, 60, True)),
    ],
)
def test_absent_fields_are_filled_in(ada, path, body, expected):
    assert clock_of(ok(ada.post(path, body))) == expected


def test_a_quick_match_with_no_clock_meets_one_on_the_daily_clock(ada, bob):
    waiting = ok(ada.post("/games/quick"))
    assert {it["name"]: it["waiting"] for it in ok(bob.get("/meta"))["clocks"]}["daily"] == 1
    assert ok(bob.post("/games/quick", {"clock": "daily"}))["id"] == waiting["id"]


def test_a_holiday_moves_the_deadline_of_a_default_table(clock, ada, bob):
    table = Table(ada, bob, position=position("3C", "4C"))
    ok(ada.put("/me/away", {"until": clock.in_(days=7)}))
    assert table.view()["deadline"] == clock.in_(days=7 + 4)


@pytest.mark.parametrize(
    ("first", "change", "pauses"),
    [
        ({"turn_seconds": 60}, {"turn_seconds": DAY}, True),
        ({"pauses": False}, {"turn_seconds": 2 * DAY}, False),
        ({"pauses": False}, {"clock": "daily"}, True),
        ({}, {"turn_seconds": 60}, False),
    ],
)
def test_a_rematch_keeps_the_choice_of_pauses_if_there_was_one(ada, bob, first, change, pauses):
    assert rematch(played(ada, bob, **first), ada, **change).view()["pauses"] is pauses


def test_quiet_hours_cost_a_move_no_query(clock, ada, bob):
    clock.passes(hours=36 - clock.now.hour)  # It is just after noon, so there are six nights.
    ok(bob.patch("/me/preferences", {"quiet_hours": 8}))
    table = Table(ada, bob, position=position("3C 4C", "5D"))
    move = {"type": "play", "cards": ["3C"], "version": 0}
    with CaptureQueriesContext(connection) as queries:
        view = ok(table.post(ada, move))
    assert view["deadline"] == clock.in_(days=6)
    assert not any('FROM "games_preferences"' in query["sql"] for query in queries)
