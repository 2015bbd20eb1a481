from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Notice
from games.news import announce
from games.tasks.sweep import sweep
from leagues.actions import dealing, rounds
from tests.client import refusal, together
from tests.games.notify.conftest import expo  # noqa: F401 (It is a fixture.)
from tests.games.notify.services import Receiver
from tests.games.tables import every_page, ok
from tests.games.test_streams import Audience
from tests.leagues.club import standings_from, standings_in


def games_of(league):
    return [ok(league.organiser.get(f"/games/{it['game']}")) for it in league.view()["tables"]]


def test_a_season_gives_the_standings_that_its_games_do(club):
    league = club(7, rounds=3).start()
    for number in 1, 2, 3:
        assert (league.view()["status"], league.view()["round"]) == ("running", number)
        assert sorted(len(table.people) for table in league.tables()) == [3, 4]
        league.end_round()
    view = league.view()
    assert (view["status"], view["round"], len(view["tables"])) == ("finished", 3, 6)
    assert standings_in(view) == standings_from(games_of(league))
    assert (view["standings"][0]["user"], view["standings"][0]["points"]) == (
        league.organiser.id,
        3,
    )
    assert refusal(league.organiser.delete(league.path)) == "game_over"


def test_ties_go_by_the_opponents_points(club):
    league = club(4, rounds=2, table_size=2).start()
    first = {table.people[0]: table.people[1] for table in league.tables()}
    for table in league.tables():
        ok(table.move(table.people[1], "resign"))
    winners, losers = sorted(league.tables(), key=lambda table: table.people[0] not in first)
    assert set(winners.people) == set(first)  # Like sits with like.
    champion, second = winners.people
    ok(winners.move(second, "resign"))
    ok(losers.move(first[second], "resign"))
    rows = [league.row_of(one) for one in (champion, second, first[champion], first[second])]
    assert [(it["rank"], it["points"], it["opponents_points"]) for it in rows] == [
        (1, 2, 2),
        (2, 1, 2),
        (2, 1, 2),
        (4, 0, 2),
    ]


def test_a_blocked_pair_never_meets_though_others_then_meet_twice(club):
    league = club(4, rounds=4, table_size=2)
    one, other = league.people[:2]
    one.put(f"/me/blocks/{other.id}")
    league.start()
    for _ in range(4):
        assert other not in league.table_of(one).people
        league.end_round()


def test_a_leavers_game_goes_on_while_the_next_round_starts_without_them(club, cy):
    league = club(4).start()
    [table], (*staying, leaver, other_leaver) = league.tables(), league.people
    for person in leaver, other_leaver:
        assert person.post(f"{league.path}/leave").status_code == 204
    league.people.append(cy)
    ok(league.join(cy))
    ok(table.move(staying[0], "resign"))
    [shown] = league.view()["tables"]
    assert set(shown["users"]) - set(shown["still_in"]) == {staying[0].id}
    ok(table.move(staying[1], "resign"))
    assert set(league.tables()[0].people) == {*staying, cy}
    ok(table.move(other_leaver, "resign"))
    assert league.row_of(leaver).items() >= {"active": False, "points": 1, "rank": 1}.items()
    assert league.view()["tables"][0]["winner"] == leaver.id
    ok(league.join(leaver))
    league.end_round()
    assert set(league.tables()[0].people) == {*staying, cy, leaver}


@pytest.mark.parametrize("silent", [1, 2])
def test_the_silent_hold_up_one_round_and_can_come_back(club, silent):
    league = club(2 + silent).start()
    [table], awake, asleep = league.tables(), league.people[:2], league.people[2:]
    if silent == 2:  # The last of them gets a place without being timed out.
        table.all_ready()
        table.begin()
        for person in awake:
            ok(table.move(person, "resign"))
    while any(table.view(one)["seats"][table.people.index(one)]["place"] is None for one in asleep):
        if mover := next((one for one in awake if table.view(one)["my_turn"]), None):
            ok(table.post(mover, table.view(mover)["legal_moves"][0]))
        elif not table.work():
            table.time_out(league.clock)
    league.end(table)
    assert set(league.tables()[0].people) == set(awake)
    for person in asleep:
        notices = every_page(person, "/me/notices")
        assert [it["type"] for it in notices if it["league"]] == ["timed_out", "league_round"]
        assert not league.row_of(person)["active"]
        ok(league.join(person))
    league.end_round()
    assert set(league.tables()[0].people) == set(league.people)


def test_an_abandoned_game_gives_nothing_and_a_league_without_two_players_ends(club):
    league = club(3).start()
    [table] = league.tables()
    while table.row.running:
        table.time_out(league.clock)
    view = league.view()
    assert (table.row.abandoned, view["status"], view["round"]) == (True, "finished", 1)
    assert {(it["games"], it["points"], it["active"]) for it in view["standings"]} == {
        (0, 0, False)
    }


def test_someone_who_voids_rated_games_is_still_seated(club):
    league = club(2, rated=True, rounds=5).start()
    for _ in range(5):
        league.end_round()
    assert [it["points"] for it in league.view()["standings"]] == [5, 0]
    assert all(game["rated"] and game["void"] for game in games_of(league))


def test_workers_that_all_hear_the_last_game_end_start_one_round(club):
    league = club(8, table_size=2).start()
    tables = league.tables()
    together(*(lambda table=table: league.end(table) for table in tables))
    together(*[lambda: rounds.advance(league.id)] * 4)
    view = league.view()
    assert (view["round"], len(view["tables"]), Game.objects.count()) == (2, 8, 8)
    told = Counter(Notice.objects.values_list("user", flat=True))
    assert list(told.values()) == [2] * 8


class Killed(BaseException):
    pass


def crash_at_second_table(league, monkeypatch):
    """End the round, and let a worker die with one table dealt and another all but committed."""
    announce_table, calls = dealing._announce, []

    def dying(*args, **kwargs):
        announce_table(*args, **kwargs)
        if calls:
            raise Killed
        calls.append(args)

    league.end_round()
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(dealing, "_announce", dying)
        league.clock.run_tasks()
    league.clock.tasks.clear()


def test_the_sweep_finishes_a_seating_that_crashed(club, monkeypatch):
    league = club(6, table_size=2).start()
    crash_at_second_table(league, monkeypatch)
    assert len(league.tables()) == 1
    league.clock.after(seconds=5)
    assert Counter(one for it in league.tables() for one in it.people) == Counter(league.people)
    assert (league.view()["round"], Game.objects.count(), Notice.objects.count()) == (2, 6, 12)


def test_someone_who_is_deleted_in_the_middle_of_seating_forfeits(club, monkeypatch):
    league = club(5, table_size=2, play=False).start()
    crash_at_second_table(league, monkeypatch)
    [dealt] = league.tables()
    gone, opponent = (one for one in league.people[1:] if one not in dealt.people)
    before = league.row_of(opponent)["points"]
    assert gone.delete("/me").status_code == 204
    league.clock.after(seconds=5)
    assert league.row_of(opponent)["points"] == before + 1
    league.end(dealt)
    assert [len(table.people) for table in league.tables()] == [3]


def test_a_lost_task_is_made_up_for_and_a_waiting_league_costs_the_sweep_nothing(club):
    league = club(2).start()
    league.end_round()
    league.clock.tasks.clear()
    league.clock.after(seconds=1)
    assert league.view()["round"] == 2
    league.clock.after(seconds=10)
    with CaptureQueriesContext(connection) as queries:
        sweep()
    assert len(queries) == 1


def test_entrants_watch_and_replay_other_tables_as_spectators(club, cy, monkeypatch):
    league = club(4, table_size=2).start()
    own, other = league.tables()
    watcher, audience = own.people[0], Audience()
    monkeypatch.setattr(announce, "listeners", [audience.hub.on_news])
    stream = audience.open(watcher, other)
    audience.add(stream)
    other.all_ready()
    audience.hub.work()
    views = [event.data for event in audience.take(stream)]
    assert [view["version"] for view in views] == [1, 2]
    assert {seat["hand"] for view in [*views, other.view(watcher)] for seat in view["seats"]} == {
        None
    }
    for query in "reveal=true", "seat=0":
        assert refusal(watcher.get(f"{other.path}/frames?{query}")) == "not_finished"
    assert refusal(other.move(watcher, "resign")) == "forbidden"
    assert refusal(watcher.get(f"{other.path}/messages")) == "forbidden"
    league.end(other)
    ok(watcher.get(f"{other.path}/frames?reveal=true"))
    assert refusal(cy.get(other.path)) == "not_found"
    assert ok(other.people[0].post(f"{other.path}/rematch"))["league"] is None


def test_entrants_and_the_webhook_hear_of_each_round_and_the_result(club, settings, expo):  # noqa: F811
    events = ["league.round_started", "league.finished"]
    with Receiver() as receiver:
        settings.WEBHOOK = {"url": receiver.url, "secret": receiver.SECRET, "events": events}
        league = club(5, name="<@all> club", rounds=2, table_size=2, play=False)
        winner = league.people[1]
        winner.put("/me/push", {"token": "ExponentPushToken[winner]"})
        league.start()
        for _ in range(2):
            league.clock.after(seconds=1)
            league.end_round()
            league.clock.run_tasks()
        league.clock.after(seconds=1)
    assert [(it["type"], it["text"]) for it in receiver.events] == [
        (events[0], "Round 1 of 2 has begun in the league all club."),
        (events[0], "Round 2 of 2 has begun in the league all club."),
        (events[1], "The league all club is over. It was won by P1."),
    ]
    assert [len(it["data"]["tables"]) for it in receiver.events] == [2, 4, 4]
    assert receiver.events[-1]["data"]["standings"] == league.view()["standings"]
    assert league.code not in str(receiver.events)
    notices = every_page(winner, "/me/notices")[::-1]
    assert [(it["type"], it["league"], bool(it["game"])) for it in notices] == [
        *[("league_round", league.id, True)] * 2,
        ("league_finished", league.id, False),
    ]
    assert notices[-1]["text"] == "<@all> club is over. It was won by P1. Your rank: 1 of 4."
    pushed = [it["body"] for it in expo.messages if it["data"]["type"] == "notice"]
    assert pushed == [it["text"] for it in notices]
    assert [it["type"] for it in every_page(league.organiser, "/me/notices")] == ["league_finished"]


def test_the_result_waits_for_a_last_game_between_leavers(club):
    league = club(4, table_size=2, rounds=1).start()
    own = league.table_of(league.organiser)
    [other] = [table for table in league.tables() if table.id != own.id]
    for person in other.people:
        person.post(f"{league.path}/leave")
    league.end(own)
    assert league.view()["status"] == "running"
    league.end(other)
    assert league.view()["status"] == "finished"
