"""The rulebook, tips, asking why, and the lessons."""

import re

import pytest
from playwright.sync_api import expect

from tests.system.web.visitor import PHONE
from tests.system.web.whole_game import play_on

OTHER = {"hand": ["4S", "5S", "9S"]}


def texts(book):
    return [rule["text"] for section in book["sections"] for rule in section["rules"]]


def test_the_invitation_the_lobby_and_the_table_have_the_whole_rules(visitor):
    ada, bo = visitor("Ada"), visitor("Bo", size=PHONE)
    table = ada.post("/games", players=3, rule_set="pub", rules={"hand_size": 4})
    game = f"/games/{table['id']}"
    rules, shown = texts(ada.get(f"{game}/rulebook")), bo.page.locator(".rulebook li")
    bo.page.goto(f"/join/{table['invite_code']}")
    expect(shown).to_have_text(rules)
    bo.press("Take a seat")
    expect(bo.button("Leave")).to_be_visible()
    expect(shown).to_have_text(rules)
    ada.post(f"{game}/start")
    bo.press("Rules")
    expect(shown).to_have_text(rules)
    bo.assert_usable()


def test_a_move_is_explained_beside_its_button_until_it_is_made(visitor):
    ada, bo = visitor("Ada", size=PHONE, new_here=True), visitor("Bo")
    seats = {"hand": ["3C", "4C", "5C"]}, OTHER
    ada.sit_at(*seats, friends=[bo], pile=["KS"], draw=["2D", "3H"], rule_set="vandtia")
    tip = ada.page.locator(".tip")
    expect(tip).to_contain_text(re.compile("Chance: .*draw pile.*Pick up: .*whole pile"))
    for part in tip, ada.button("Take a chance"), ada.page.locator(".hand .card").last:
        expect(part).to_be_in_viewport(ratio=1)
    ada.assert_usable()
    ada.press("Take a chance")
    expect(tip).to_contain_text("Play: On your turn")

    ada.sit_at(*seats, friends=[bo], pile=["KS"], draw=["2D"], rule_set="vandtia")
    expect(tip).to_contain_text("Pick up")
    expect(tip).not_to_contain_text("Chance")
    ada.press("Rules", "Turn tips off", "Close")
    expect(tip).to_have_count(0)


def test_face_up_cards_that_would_go_along_are_explained_and_marked(visitor):
    ada = visitor("Ada", size=PHONE, new_here=True)
    ada.sit_at({"hand": ["QC"], "face_up": ["QD", "9C"]}, OTHER, rule_set="pub")
    expect(ada.page.locator(".tip")).to_contain_text("may go with face-up ones")
    ada.press("queen of clubs")
    expect(ada.hint).to_contain_text("adds face-up cards")
    assert ada.cards("[data-along]") == ["QD"]


def test_why_names_the_rule_that_acted(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    seats = {"hand": ["7C", "8C", "KC"]}, {"hand": ["4S", "QS"]}
    game = ada.sit_at(*seats, friends=[bo], rule_set="pub")
    ada.press("7 of clubs, lower", "Play 7♣")
    expect(ada.last_move).to_have_text("You played 7♣.")
    bo.post(f"{game}/moves", type="play", cards=["4S"], version=1)
    ada.press("8 of clubs, skip", "Play 8♣")
    expect(ada.last_move).to_contain_text("Bo was skipped")
    first = ada.page.locator("dialog li").first
    ada.press("Why?")
    expect(first).to_contain_text("Eights have the skip power")
    ada.press("Close")
    ada.page.locator(".story button", has_text="Bo played 4♠").click()
    expect(first).to_contain_text("Sevens have the lower power")


# This presses each line of the log, and gives the lines for which no rule is shown.
UNEXPLAINED = """async () => {
    const unexplained = [];
    for (const line of document.querySelectorAll(".story button")) {
        line.click();
        if (!document.querySelector("dialog li")) unexplained.push(line.textContent);
        document.querySelector("dialog .row button").click();
        await null;
    }
    return unexplained;
}"""


@pytest.mark.parametrize("rule_set", ["pub", "vandtia"])
def test_a_newcomer_finishes_on_a_phone_and_every_line_has_its_reason(visitor, rule_set):
    ada = visitor("Ada", size=PHONE, new_here=True)
    game = ada.post("/games", rule_set=rule_set, bots=["easy"], pace_seconds=0, seed=4)
    ada.page.goto(f"/game/{game['id']}")
    expect(ada.page.locator(".tip")).to_contain_text("put your best there")
    play_on(ada)
    moves = ada.get(f"/games/{game['id']}")["version"]
    expect(ada.page.locator(".story button")).to_have_count(moves)
    expect(ada.page.locator(".story")).to_contain_text(re.compile("plays? first"))
    assert ada.page.evaluate(UNEXPLAINED) == []


LESSONS = [
    ("6 of clubs", "6 of hearts", "Play 6♣ 6♥", "9 of clubs", "Play 9♣"),
    ("Pick up 1", "4 of clubs", "Play 4♣", "king of diamonds", "Play K♦"),
    ("10 of clubs, burn", "Play 10♣", "3 of clubs", "Play 3♣", "2 of clubs, reset", "Play 2♣"),
    ("7 of clubs", "All 2", "4 of clubs", "Play 4♣"),
    ("5 of clubs", "Play 5♣", "jack of clubs", "Play J♣", "Flip card 1"),
    ("5 of clubs", "Play 5♣", "Cut in 6♣ 6♦", "4 of clubs", "Play 4♣"),
    ("Take a chance", "3 of clubs", "All 3"),
]


def test_doing_as_the_lessons_say_wins_them_all(visitor):
    ada = visitor(size=PHONE)
    ada.page.goto("/")
    ada.follow("Learn to play")
    for number, presses in enumerate(LESSONS, 1):
        ada.press("Next lesson" if number > 1 else "Start the first lesson")
        expect(ada.page.locator(".tip")).to_contain_text(f"Lesson {number} of 7")
        ada.press(*presses)
        expect(ada.prompt).to_have_text("You won!")
    expect(ada.page.get_by_role("link", name="Play a whole game")).to_be_visible()


def test_a_lost_lesson_is_tried_again(visitor):
    ada = visitor(size=PHONE)
    ada.page.goto("/learn")
    expect(ada.heading).to_have_text("Learn to play")
    ada.assert_usable()
    ada.press("Four of a kind", "7 of clubs", "Play 7♣", "Try again")
    expect(ada.page.locator(".tip")).to_contain_text("Lesson 4 of 7")
