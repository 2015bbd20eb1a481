"""The mode that a table starts its seats in, and the one that a pre-move goes back to."""

import pytest

from tests.games.tables import Table, ok, position

PRE_MOVE = {"mode": "plan", "ranks": ["5"], "moves": 1}
UNTIL = {"mode": "plan", "ranks": ["9"], "until": "draw_empty"}


@pytest.mark.parametrize(
    ("table_mode", "preference", "modes"),
    [
        ("plan", "forced", ["plan", "plan"]),
        ("forced", "plan", ["forced", "plan"]),
        (None, "off", ["off", "off"]),
    ],
)
def test_a_seat_starts_in_whichever_mode_does_more(ada, bob, table_mode, preference, modes):
    ok(bob.patch("/me/preferences", {"autopilot": preference}))
    table = Table(ada, bob, starting_autopilot=table_mode)
    assert [table.view(user)["autopilot"] for user in (ada, bob)] == modes
    assert table.view()["starting_autopilot"] == (table_mode or "off")


def test_it_is_shown_before_joining_and_a_rematch_keeps_or_changes_it(ada, bob):
    table = Table(ada, public=True, starting_autopilot="plan")
    shown = ok(bob.get(f"/invites/{table.code}")), ok(bob.get("/tables"))["results"][0]
    assert [it["starting_autopilot"] for it in shown] == ["plan", "plan"]
    for body, mode in ({}, "plan"), ({"starting_autopilot": "off"}, "off"):
        ok(table.join(bob))
        ok(table.move(bob, "resign"))
        table = Table.of(ok(ada.post(f"{table.path}/rematch", body)), ada)
        assert (table.view()["starting_autopilot"], table.view()["autopilot"]) == (mode, mode)


def test_no_table_starts_its_people_as_bots(ada):
    assert ada.post("/games", {"starting_autopilot": "full"}).status_code == 400


@pytest.mark.parametrize(
    ("settings_sent", "mode", "ranks"),
    [
        ([PRE_MOVE], "forced", None),
        ([PRE_MOVE | {"then": "previous"}], "off", None),
        ([PRE_MOVE | {"then": "previous"}] * 2, "off", None),
        ([PRE_MOVE | {"then": "previous"}, PRE_MOVE], "forced", None),
        (
            [PRE_MOVE | {"ranks": ["K"], "then": "previous"}, PRE_MOVE | {"then": "previous"}],
            "off",
            None,
        ),
        ([{"mode": "plan", "ranks": ["9"]}, PRE_MOVE | {"then": "previous"}], "plan", ["9"]),
        ([UNTIL, PRE_MOVE | {"then": "previous"}], "forced", None),  # The 5 empties the draw pile.
    ],
)
def test_what_follows_a_pre_move(ada, bob, settings_sent, mode, ranks):
    table = Table(ada, bob, position=position("5C 9C KC", "6D 7D 8D", draw="3S"))
    for body in settings_sent:
        ok(ada.put(f"{table.path}/autopilot", body))
    table.settle()
    view = table.view()
    assert view["pile"] == ["5C"]
    assert (view["autopilot"], view["plan"] and view["plan"]["ranks"]) == (mode, ranks)
