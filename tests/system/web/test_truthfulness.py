"""The page says nothing untrue, and leaves nothing to guess."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.system.web.scenes import let_seats_lapse
from tests.system.web.test_study import beat, upload

SEATS = {"hand": ["3C", "9C"]}, {"hand": ["4S", "6S"]}


@pytest.fixture
def device():
    return {}


def test_someone_who_was_removed_is_offered_no_seat(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    table = ada.post("/games", players=3, public=True)
    bo.page.goto(f"/game/{table['id']}")
    bo.press("Take a seat")
    expect(bo.button("Leave")).to_be_visible()
    ada.post(f"/games/{table['id']}/kick", user=bo.id)
    expect(bo.page.get_by_text("No seat is open to you")).to_be_visible()
    bo.page.goto(f"/join/{table['invite_code']}")
    expect(bo.page.get_by_text("No seat is open to you")).to_be_visible()
    ada.post(f"/games/{table['id']}/leave")


@pytest.mark.usefixtures("numba")
def test_an_import_is_made_once_shared_and_analysed_for_any_seat(finished, visitor):
    (ada, game), cy = finished, visitor("Cy")
    record = ada.get(f"{game}/export")
    cy.page.goto("/study")
    upload(cy, json.dumps(record | {"moves": record["moves"][::-1]}).encode())
    expect(cy.page.locator(".error")).to_contain_text("Move 1 of this record cannot be made")
    lost = cy.lose_answer("**/replays")
    upload(cy, json.dumps(record).encode())
    cy.press("Share")
    expect(cy.page.get_by_label("Share link")).to_have_value(re.compile("key="))
    for name, words in ("Bo", "no decisions"), ("Ada", "1 mistake|Ada chose to play K♣"):
        cy.page.get_by_label("Seen by").select_option(label=name)
        panel = cy.page.locator(".panel", has_text=re.compile(f"{name}.s chance of not losing"))
        expect(panel).to_contain_text(re.compile(words))

    cy.follow("Study")
    expect(cy.page.get_by_role("link", name="Solve puzzles")).to_be_visible()
    deleted = cy.lose_answer("**/replays/*")
    cy.press("Delete Ada, Bo")
    cy.answer("Delete")
    expect(cy.button("Delete Ada, Bo")).to_have_count(0)
    assert (lost, deleted, cy.get("/games", imported=True)["results"]) == ([201], [204], [])


@pytest.mark.usefixtures("numba")
def test_a_puzzle_takes_any_good_move_and_the_server_remembers(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    seats = {"hand": ["5C", "5H", "TC"]}, {"face_up": ["KD"]}
    game = ada.sit_at(*seats, friends=[bo], pile=["5D", "5S"])
    ada.post(f"{game}/moves", type="play", cards=["5C"], version=0)
    bo.post(f"{game}/moves", type="play", cards=["KD"], version=1)
    ada.follow("Study")
    ada.press("Review my latest games")
    ada.follow("Solve puzzles")
    with ada.page.expect_response("**/solved"):
        ada.press("10 of clubs, burn", "Play 10♣")
    assert [it["solved"] for it in ada.get("/me/mistakes")["results"]] == [True]
    ada.press("Next puzzle", "Do them again", "5 of clubs", "All 2")
    expect(ada.prompt).to_contain_text("it!")


def test_a_replay_recovers_from_a_failed_change_of_seat_and_drops_a_closed_link(finished):
    ada, game = finished
    ada.page.clock.install()
    ada.page.reload()
    ada.page.route("**/frames*", lambda route: route.fulfill(status=403, body="No"), times=1)
    ada.page.get_by_label("Seen by").select_option(label="Bo")
    expect(ada.page.locator("#notice")).to_contain_text("an answer that cannot be read")
    expect(ada.page.get_by_label("Seen by")).to_have_value("0")

    ada.press("Share")
    expect(ada.page.get_by_label("Share link")).to_be_visible()
    ada.http.delete(f"{game}/share").raise_for_status()
    ada.page.clock.fast_forward(11_000)
    expect(ada.button("Share")).to_be_visible()


def test_a_void_game_says_so_and_its_set_up_lists_more_than_the_dealt_row(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    bo.post(f"{ada.deal(bo)}/moves", type="resign")
    expect(ada.prompt).to_have_text("No result")
    ada.follow("Replay")
    expect(ada.page.locator(".options li")).to_have_text(["Put any 3 cards face up"])
    ada.sit_at(*SEATS)
    expect(ada.page.locator(".signs")).to_contain_text("Practice")
    ada.follow("Games")
    expect(ada.page.locator(".inbox li")).to_contain_text(["Classic practice", "No result"])


def test_quick_match_tells_the_player_from_the_others_and_says_that_a_seat_lapsed(visitor, server):
    ada = visitor("Ada")
    table = ada.post("/games/quick", rule_set="vandtia", clock="live")
    ada.page.goto(f"/game/{table['id']}")
    expect(ada.button("Leave")).to_be_visible()
    ada.follow("Games")
    ada.page.locator("[name=quick_rules]").select_option("vandtia")
    expect(ada.page.get_by_text("only you waiting")).to_be_visible()
    let_seats_lapse(server, table["id"])
    expect(ada.banner).to_contain_text("lapsed")
    ada.page.go_back()
    expect(ada.page.locator("main")).to_contain_text("lapsed")


def test_a_game_that_was_dealt_and_ended_offline_is_shown_and_no_other_is_sought(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    wanted = {"rule_set": "royal", "turn_seconds": 45}
    table = ada.post("/games/quick", **wanted)
    ada.page.clock.install()
    ada.page.route(re.compile("/api/.*/stream"), lambda route: route.abort())
    with ada.page.expect_response("**/games/quick"):
        ada.page.goto(f"/game/{table['id']}")
    bo.post("/games/quick", **wanted)
    bo.post(f"/games/{table['id']}/moves", type="resign")
    ada.page.clock.fast_forward(61_000)
    expect(ada.prompt).to_have_text("No result")
    assert [it["id"] for it in ada.get("/games")["results"]] == [table["id"]]


def test_of_two_like_cards_only_the_one_that_is_played_is_marked(visitor):
    ada = visitor("Ada")
    ada.sit_at({"hand": ["7H", "7H"], "face_up": ["9C"]}, SEATS[1], rules={"decks": 2})
    ada.page.route("**/moves", lambda route: route.abort())
    ada.button("7 of hearts").last.click()
    ada.press("Play 7♥")
    expect(ada.page.locator("[data-sent]")).to_have_count(1)
    expect(ada.page.locator(".hand .held").last).to_have_attribute("data-sent", "true")


def test_leaving_and_registering_report_no_failure_after_a_lost_answer(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    table = ada.post("/games", players=3)
    bo.post("/games/join", code=table["invite_code"])
    bo.page.goto(f"/game/{table['id']}")
    left, registered = bo.lose_answer("**/leave"), bo.lose_answer("**/register")
    bo.press("Leave")
    expect(bo.button("Deal")).to_be_visible()
    bo.follow("Account")
    form = bo.page.get_by_role("form", name="Create an account")
    form.get_by_label("Username").fill(bo.id[:8])
    form.get_by_label("Password").fill("ten burns the pile")
    bo.press("Create the account")
    expect(bo.heading).to_have_text("Your account")
    assert [status // 100 for status in left + registered] == [2, 2]


def test_a_holiday_is_shown_and_so_is_its_end(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    until = datetime.now(UTC) + timedelta(days=1)
    ada.http.put("/me/away", json={"until": until.isoformat()}).raise_for_status()
    ada.page.goto("/")
    expect(ada.page.get_by_role("heading", name="You are on holiday")).to_be_visible()
    expect(ada.page.get_by_role("form", name="New game")).to_contain_text("paused on holiday")
    ada.sit_at(*SEATS, friends=[bo])
    expect(ada.page.locator(".warning")).to_have_text("You are on holiday. Making a move ends it.")
    ada.press("3 of clubs", "Play 3♣")
    expect(ada.page.locator("#notice")).to_contain_text("Your holiday is over")


def test_a_rated_game_that_moves_no_rating_says_why(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    for _ in range(2):
        beat(ada, bo)
    ada.page.goto(f"/game/{ada.get('/games')['results'][0]['id']}")
    expect(ada.page.get_by_text("No rating changed")).to_be_visible()
