from datetime import UTC, datetime

import pytest

from accounts.actions import jobs
from accounts.models import Job
from tests.client import Client, refusal
from tests.games.friends import LOGIN, register
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("clock")

DAY = 86400
START = position("3C 4C 5C", "3D 4D 5D")


def daily(*people):
    return Table(*people, turn_seconds=DAY, position=START)


def go_away(clock, person, **time):
    return person.put("/me/away", {"until": clock.in_(**time)})


def test_a_holiday_moves_running_deadlines_only_in_games_with_pauses(clock, ada, bob):
    paused = daily(ada, bob)
    plain = Table(ada, bob, turn_seconds=DAY, pauses=False, position=START)
    clock.passes(hours=4)
    revision = paused.view()["revision"]
    away = ok(go_away(clock, ada, days=7))
    assert away == ok(ada.get("/me/away")) == {"until": clock.in_(days=7), "seconds_left": 23 * DAY}
    view = paused.view(bob)
    assert (view["deadline"], view["revision"]) == (clock.in_(days=7, hours=20), revision + 1)
    assert [seat["away_until"] for seat in view["seats"]] == [away["until"], None]
    assert plain.view()["deadline"] == clock.in_(hours=20)
    clock.passes(days=7, hours=19)
    assert not paused.work()
    assert paused.view(bob)["seats"][0]["away_until"] is None
    clock.passes(hours=1)
    assert paused.work()


def test_a_turn_that_begins_in_a_holiday_waits_for_its_end(clock, ada, bob):
    table = daily(ada, bob)
    ok(go_away(clock, bob, days=3))
    assert ok(table.play(ada, "3C"))["deadline"] == clock.in_(days=4)
    ok(go_away(clock, bob, days=2))
    assert table.view()["deadline"] == clock.in_(days=3)


@pytest.mark.parametrize("how", ["saying so", "moving in another game"])
def test_coming_back_early_returns_the_rest(clock, ada, bob, how):
    table, other = daily(ada, bob), daily(ada, bob)
    ok(go_away(clock, ada, days=10))
    clock.passes(days=2)
    if how == "saying so":
        assert ada.delete("/me/away").status_code == ada.delete("/me/away").status_code == 204
    else:
        assert ok(other.play(ada, "3C"))["seats"][0]["away_until"] is None
    assert ok(ada.get("/me/away")) == {"until": None, "seconds_left": 28 * DAY}
    assert table.view()["deadline"] == clock.in_(days=1)


def test_a_refused_move_a_retry_and_a_plans_move_end_no_holiday(clock, ada, bob):
    table, planned = daily(ada, bob), daily(ada, bob)
    move = {"type": "play", "cards": ["3C"], "version": 0}
    ok(table.post(ada, move))
    away = ok(go_away(clock, ada, days=10))
    ok(table.post(ada, move))
    assert refusal(table.play(ada, "4C")) == "not_your_turn"
    ok(ada.put(f"{planned.path}/autopilot", {"mode": "plan"}))
    assert planned.work()
    assert ok(ada.get("/me/away")) == away


def test_there_are_thirty_days_in_any_365(clock, ada):
    assert refusal(go_away(clock, ada, seconds=0)) == "invalid /until"
    assert refusal(go_away(clock, ada, days=30, seconds=1)) == "invalid /until"
    assert ok(ada.get("/me/away")) == {"until": None, "seconds_left": 30 * DAY}
    away = ok(go_away(clock, ada, days=20))
    assert refusal(go_away(clock, ada, days=31)) == "invalid /until"
    assert ok(ada.get("/me/away")) == away
    clock.passes(days=100)
    assert refusal(go_away(clock, ada, days=11)) == "invalid /until"
    assert ok(go_away(clock, ada, days=10))["seconds_left"] == 0
    clock.passes(days=265)
    assert refusal(go_away(clock, ada, days=21)) == "invalid /until"
    ok(go_away(clock, ada, days=20))


def test_nobody_times_out_while_the_job_is_still_on_its_way(clock, monkeypatch, ada, bob):
    table = daily(ada, bob)
    clock.passes(hours=23)
    monkeypatch.setattr(jobs, "begin", lambda job: None)
    ok(go_away(clock, ada, days=2))
    deadline = clock.in_(days=2, hours=1)
    clock.passes(hours=2)
    table.settle()
    assert (table.row.version, table.view()["deadline"]) == (0, deadline)


def test_workers_finish_a_job_that_the_request_did_not(clock, monkeypatch, ada, bob):
    tables = [daily(ada, bob) for _ in range(7)]
    monkeypatch.setattr(jobs, "begin", lambda job: None)
    monkeypatch.setattr(jobs, "enqueue", lambda *task, **options: None)
    ok(go_away(clock, ada, days=2))
    while job := Job.objects.first():
        jobs.run(job.ticket)
    assert {table.view()["deadline"] for table in tables} == {clock.in_(days=3)}


def test_a_guests_holiday_and_preferences_follow_them_into_an_account(clock, anonymous, ada, bob):
    login = {"username": "ada", "password": "correct horse battery"}
    ok(anonymous.post("/auth/register", login))
    table = daily(ada, bob)
    away = ok(go_away(clock, ada, days=5))
    preferences = ok(ada.patch("/me/preferences", {"time_zone": "Europe/Oslo"}))
    account = Client.signed_in(ada.post("/auth/login", login))
    assert ok(account.get("/me/away")) == away
    assert ok(account.get("/me/preferences")) == preferences
    assert table.view(account)["deadline"] == clock.in_(days=6)


@pytest.mark.parametrize(("used", "deadline"), [(20, 11), (21, 1)])
def test_a_guests_holiday_pauses_the_accounts_games_only_within_its_allowance(
    clock, anonymous, ada, bob, used, deadline
):
    account = register(anonymous)
    ok(go_away(clock, account, days=used))
    clock.passes(days=used)
    table = daily(account, bob)
    ok(go_away(clock, ada, days=10))
    ok(ada.post("/auth/login", LOGIN))
    assert table.view()["deadline"] == clock.in_(days=deadline)


def test_going_away_has_a_rate_and_coming_back_has_none(clock, rates, ada):
    rates(holidays=1)
    ok(go_away(clock, ada, days=1))
    assert refusal(go_away(clock, ada, days=2)) == "rate_limited"
    assert ada.delete("/me/away").status_code == 204


def test_the_worked_example_in_the_manual(clock, person):
    clock.move_to(datetime(2037, 1, 5, 11, tzinfo=UTC))
    ada, bob = person(), person()
    wishes = {"time_zone": "Europe/Oslo", "quiet_hours": 8, "autopilot": "plan"}
    ok(ada.patch("/me/preferences", wishes))
    table = Table(ada, bob, clock="daily", on_absence="stand_in")
    view = table.view()
    assert (view["needs_you"], view["deadline"]) == (True, "2037-01-11T11:00:00Z")
    clock.passes(days=2)
    assert ok(table.move(ada, "ready"))["seats"][view["you"]]["bank_seconds"] == 230400


def test_a_holiday_that_is_too_long_is_told_by_how_many_days(clock, ada):
    [error] = go_away(clock, ada, days=32, hours=5).json()["errors"]
    assert error["detail"].endswith("this is 3 too many.")
    assert error["params"] == {"seconds_over": 2 * DAY + 5 * 3600}
