import random
from datetime import UTC, datetime

import pytest

from tests.client import refusal
from tests.games.friends import LOGIN, register
from tests.games.tables import Table, ok, position

DEFAULTS = {
    "time_zone": "UTC",
    "quiet_from": "23:00",
    "quiet_hours": 0,
    "autopilot": "off",
    "muted": "",
    "turn_mail": False,
}
START = position("3C 4C 5C", "3D 4D 5D")


def prefer(person, **changes):
    return person.patch("/me/preferences", changes)


@pytest.mark.parametrize(
    ("name", "typed", "stored"),
    [
        ("time_zone", " europe/oslo", "Europe/Oslo"),
        ("time_zone", "America/New York", "America/New_York"),
        ("time_zone", "Asia/Calcutta", "Asia/Calcutta"),
        ("quiet_from", "7:00", "07:00"),
        ("quiet_from", "22:30:00", "22:30"),
        ("quiet_from", "10:30 pm", "22:30"),
        ("muted", "Message, your_turn,message", "your_turn,message"),
    ],
)
def test_it_is_read_as_people_type_it_and_an_empty_string_clears(ada, name, typed, stored):
    assert ok(prefer(ada, **{name: typed})) == DEFAULTS | {name: stored}
    assert ok(prefer(ada, **dict.fromkeys(DEFAULTS))) == DEFAULTS | {name: stored}
    assert ok(prefer(ada, **{name: ""})) == ok(ada.get("/me/preferences")) == DEFAULTS


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("time_zone", "Europe/Atlantis"),
        ("time_zone", "../etc/passwd"),
        ("quiet_from", "25:00"),
        ("quiet_hours", 11),
        ("autopilot", "full"),
        ("muted", "your_turn,everything"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(ada, name, value):
    assert refusal(prefer(ada, turn_mail=True, **{name: value})) == f"invalid /{name}"
    assert ok(ada.get("/me/preferences")) == DEFAULTS


@pytest.mark.parametrize(("turn", "mode"), [(3600, "plan"), (3599, "off")])
def test_a_seat_starts_in_the_preferred_mode_in_a_slow_game(ada, bob, turn, mode):
    ok(prefer(bob, autopilot="plan"))
    table = Table(ada, bob, turn_seconds=turn)
    assert [table.view(one)["autopilot"] for one in (ada, bob)] == ["off", mode]


def test_a_mode_set_in_the_lobby_outlasts_the_preference(ada, bob):
    ok(prefer(ada, autopilot="plan"))
    table = Table(ada)
    ok(ada.put(f"{table.path}/autopilot", {"mode": "off"}))
    ok(table.join(bob))
    assert table.view()["autopilot"] == "off"


@pytest.mark.parametrize(("pauses", "hours"), [(True, 10), (False, 2)])
def test_a_clock_stands_still_in_its_players_night(clock, ada, bob, pauses, hours):
    clock.move_to(datetime(2027, 1, 5, 21, tzinfo=UTC))
    ok(prefer(ada, time_zone="Europe/Oslo", quiet_hours=8))
    table = Table(ada, bob, turn_seconds=7200, pauses=pauses, position=START)
    assert table.view()["deadline"] == clock.in_(hours=hours)
    assert ok(table.play(ada, "3C"))["deadline"] == clock.in_(hours=2)


def test_in_set_up_each_has_their_own_deadline_and_times_out_alone(clock, ada, bob, cy):
    clock.move_to(datetime(2027, 1, 5, 22, tzinfo=UTC))
    ok(prefer(ada, quiet_hours=8))
    table = Table(ada, bob, turn_seconds=7200, pauses=True, public=True)
    seen = [table.view(one)["deadline"] for one in (ada, bob, cy)]
    assert seen == [clock.in_(hours=10), clock.in_(hours=2), clock.in_(hours=2)]
    assert ok(ada.get("/games"))["results"][0]["deadline"] == seen[0]
    clock.passes(hours=2)
    table.settle()
    assert [table.view(one)["my_turn"] for one in (ada, bob)] == [True, False]
    assert table.row.due_at == datetime(2027, 1, 6, 8, tzinfo=UTC)


def test_no_change_of_preferences_lengthens_a_running_turn(clock, ada, bob):
    rng = random.Random(1)
    table = Table(ada, bob, clock="daily", position=START)
    deadline = table.view()["deadline"]
    for _ in range(20):
        zone = rng.choice(["UTC", "Europe/Oslo", "Australia/Lord_Howe", "Pacific/Kiritimati"])
        ok(prefer(ada, time_zone=zone, quiet_from=f"{rng.randrange(24)}:00", quiet_hours=10))
        clock.passes(hours=rng.randrange(5))
        # Going away and coming straight back computes the deadline again.
        ok(ada.put("/me/away", {"until": clock.in_(days=1)}))
        ada.delete("/me/away")
        assert table.view()["deadline"] == deadline


def test_an_empty_string_turns_the_starting_autopilot_off(ada):
    ok(ada.patch("/me/preferences", {"autopilot": "plan"}))
    assert ok(ada.patch("/me/preferences", {"autopilot": ""}))["autopilot"] == "off"


def test_an_account_that_only_sent_nulls_takes_a_guests_preferences(anonymous, ada):
    account = register(anonymous)
    ok(account.patch("/me/preferences", {"time_zone": None}))
    ok(ada.patch("/me/preferences", {"time_zone": "Europe/Oslo"}))
    ok(ada.post("/auth/login", LOGIN))
    assert ok(account.get("/me/preferences"))["time_zone"] == "Europe/Oslo"
