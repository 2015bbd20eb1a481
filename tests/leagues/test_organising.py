import pytest

from leagues.models import League
from tests.client import refusal
from tests.games.tables import every_page, ok
from tests.leagues.club import Club


def test_a_new_league_has_its_defaults_and_its_organiser(ada):
    response = ada.post("/leagues", {"name": "Friday club"})
    league = ok(response)
    assert (response.status_code, response["Location"]) == (201, f"/api/v1/leagues/{league['id']}")
    expected = {"status": "open", "round": 0, "rounds": 5, "table_size": 4, "clock": "daily"}
    assert league.items() >= (expected | {"organiser": ada.id, "tables": []}).items()
    assert league["invite_url"] == f"/league/{league['invite_code']}"
    assert [(row["user"], row["active"]) for row in league["standings"]] == [(ada.id, True)]


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"name": ""}, "/name"),
        ({"name": "a\u202eb"}, "/name"),
        ({"rounds": 0}, "/rounds"),
        ({"rounds": 21}, "/rounds"),
        ({"table_size": 1}, "/table_size"),
        ({"table_size": 6}, "/table_size"),
        ({"bots": ["easy"]}, "/bots"),
        ({"turn_seconds": 30, "pauses": True}, "/pauses"),
        ({"rated": True, "rules": {"cut_in": True}}, "/rated"),
        ({"table_size": 5, "rules": {"decks": 1, "hand_size": 5}}, "/rules/decks"),
        # Two could play by these rules, but an odd number makes a table of three.
        ({"table_size": 2, "rules": {"decks": 1, "row_size": 6, "hand_size": 7}}, "/rules/decks"),
    ],
)
def test_bad_terms_are_refused(ada, body, pointer):
    assert refusal(ada.post("/leagues", {"name": "Club"} | body)) == f"invalid {pointer}"
    assert not League.objects.exists()


def test_the_preview_needs_no_token_and_shows_no_user_id(club, anonymous):
    league = club(3, rules={"cut_in": True})
    response = anonymous.get(f"/leagues/invites/{league.code.lower()}")
    assert ok(response).items() >= {"entrants": 3, "organiser_name": "P0", "id": league.id}.items()
    assert [it["code"] for it in response.json()["differences"]] == ["cut_in_true"]
    assert not any(person.id.encode() in response.content for person in league.people)
    assert refusal(anonymous.get("/leagues/invites/BBBBBBBB")) == "not_found"


def test_an_organiser_who_does_not_play_needs_two_entrants_and_sees_their_games(club, bob):
    league = club(2, play=False, rule_set="wild", starting_autopilot="forced")
    assert refusal(league.organiser.post(f"{league.path}/start")) == "too_few_entrants"
    ok(league.join(bob))
    [table] = ok(league.organiser.post(f"{league.path}/start"))["tables"]
    assert (table["round"], table["status"]) == (1, "setup")
    view = ok(league.organiser.get(f"/games/{table['game']}"))
    assert [seat["user"] for seat in view["seats"]] == table["users"]
    assert (view["you"], view["league"], view["name"]) == (None, league.id, "Friday club")
    assert (view["rule_set"], view["starting_autopilot"]) == ("wild", "forced")
    assert [row["league"] for row in every_page(bob, "/games")] == [league.id]
    assert refusal(league.organiser.post(f"{league.path}/start")) == "already_started"


def test_someone_who_is_kicked_stays_out_and_holds_nothing_up(club):
    league = club(4, table_size=2).start()
    own = league.table_of(league.organiser)
    [other] = [table for table in league.tables() if table.id != own.id]
    league.end(own)
    for person in other.people * 2:
        ok(league.organiser.post(f"{league.path}/kick", {"user": person.id}))
        assert refusal(league.join(person)) == "forbidden"
        assert refusal(person.get(league.path)) == refusal(person.get(own.path)) == "not_found"
    assert (league.view()["round"], other.view()["status"]) == (2, "setup")
    kick_self = league.organiser.post(f"{league.path}/kick", {"user": league.organiser.id})
    assert refusal(kick_self) == "invalid /user"


def test_cancelling_ends_the_league_but_not_its_games(club, cy):
    league = club(2).start()
    [table] = league.tables()
    for _ in range(2):
        assert league.organiser.delete(league.path).status_code == 204
    league.end(table)
    assert (league.view()["status"], league.view()["round"]) == ("cancelled", 1)
    assert league.row_of(league.organiser)["points"] == 1
    assert refusal(league.join(cy)) == "cancelled"
    texts = [it["text"] for it in every_page(league.people[1], "/me/notices")]
    assert texts.count("Friday club was cancelled.") == 1


def test_a_full_league_takes_someone_who_comes_back_but_nobody_new(club, cy, monkeypatch):
    monkeypatch.setattr("leagues.actions.entering.MAX_ENTRANTS", 3)
    league = club(3)
    assert refusal(league.join(cy)) == "table_full"
    league.people[2].post(f"{league.path}/leave")  # Before any game, that frees a place.
    ok(league.join(cy))
    league.start()
    cy.post(f"{league.path}/leave")
    assert refusal(league.join(league.people[2])) == "table_full"
    assert ok(league.join(cy))["entrants"] == 3


def test_a_users_unfinished_leagues_are_limited_and_listed(clock, ada, bob, monkeypatch):
    monkeypatch.setattr("leagues.actions.entering.MAX_OPEN_LEAGUES", 2)
    own, entered, third = Club(clock, ada, play=False), Club(clock, bob, ada), Club(clock, bob)
    assert (
        refusal(third.join(ada)) == refusal(ada.post("/leagues", {"name": "x"})) == "rate_limited"
    )
    assert {it["id"] for it in every_page(ada, "/me/leagues?limit=1")} == {own.id, entered.id}
    ada.delete(own.path)
    ok(third.join(ada))
