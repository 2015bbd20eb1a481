"""An entrant's login or deletion, and an organiser's."""

import json

import pytest

from accounts.actions import jobs
from tests.accounts.conftest import ADA
from tests.client import Client, refusal
from tests.games.tables import ok


@pytest.fixture
def account(anonymous):
    return Client.signed_in(anonymous.post("/auth/register", ADA))


def log_in(league, guest, account):
    ok(guest.post("/auth/login", ADA))
    league.people[league.people.index(guest)] = account


def test_a_guest_who_logs_in_keeps_their_league_their_game_and_their_points(club, account):
    league = club(2).start()
    league.end_round()
    league.view()
    log_in(league, league.organiser, account)
    league.organiser = account
    league.end_round()
    view = league.view()
    assert (view["organiser"], view["round"], len(view["standings"])) == (account.id, 3, 2)
    assert league.row_of(account)["points"] == 2


def test_a_round_seats_the_account_even_before_the_logins_job_has_run(club, account, monkeypatch):
    league = club(2).start()
    league.end_round()
    monkeypatch.setattr(jobs, "begin", lambda job: None)
    log_in(league, league.people[1], account)
    assert account in league.tables()[0].people


@pytest.mark.parametrize(("joins_late", "rows"), [(False, 3), (True, 2)])
def test_a_guest_and_their_account_who_both_entered_get_one_seat(club, account, joins_late, rows):
    league = club(2)
    guest = league.people[1]
    if joins_late:
        league.start()
    ok(league.join(account))
    if not joins_late:
        league.start()
    [game] = league.view()["tables"]
    log_in(league, guest, account)
    for person in account, league.organiser:
        person.post(f"/games/{game['game']}/moves", {"type": "resign"})
    assert set(league.tables()[0].people) == {league.organiser, account}
    assert (league.view()["round"], len(league.view()["standings"])) == (2, rows)
    assert league.row_of(account)["games"] == 1


def test_logging_in_is_no_way_round_a_kick(club, account):
    league = club(2)
    guest = league.people[1]
    ok(league.join(account))
    ok(league.organiser.post(f"{league.path}/kick", {"user": guest.id}))
    log_in(league, guest, account)
    assert refusal(league.join(account)) == "forbidden"
    assert league.view()["entrants"] == 1


def test_a_deleted_organiser_leaves_a_nameless_row_and_a_league_that_runs_on(club):
    league = club(3).start()
    league.end_round()
    league.view()
    assert league.organiser.delete("/me").status_code == 204
    league.organiser = league.people[1]
    league.end_round()
    view = league.view()
    assert (view["round"], view["organiser"], view["name"]) == (3, None, "League")
    [gone] = [row for row in view["standings"] if row["user"] is None]
    assert (gone["name"], gone["active"], gone["points"]) == ("Former player", False, 1)
    assert [len(table["users"]) for table in view["tables"]] == [2, 2, 2]


def test_a_league_that_nobody_could_start_is_cancelled(club):
    league = club(2)
    league.organiser.post("/auth/logout")
    assert league.view(league.people[1])["status"] == "cancelled"


def test_the_export_lists_a_users_leagues(club):
    league = club(1)
    export = json.loads(league.organiser.get("/me/export").getvalue())
    assert [it["name"] for it in export["leagues_organised"]] == ["Friday club"]
    assert [it["league"] for it in export["leagues_entered"]] == [league.id]
