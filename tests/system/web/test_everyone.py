"""Small screens, keyboards, screen readers and hostile names."""

import pytest
from playwright.sync_api import expect

from tests.system.web.visitor import PHONE

HOSTILE = "<img src=x onerror=alert(1)>"
PACK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]

# A finger needs 24 pixels each way in which nothing else takes the touch.
CAN_BE_TOUCHED = """cards => cards.map(card => {
    card.scrollIntoView({block: "center"});
    const {x, y} = card.getBoundingClientRect();
    return [2, 26].every(step => card.contains(document.elementFromPoint(x + step, y + step + 4)));
})"""


def test_nine_seats_and_thirty_cards_fit_a_phone(visitor):
    ada = visitor("Ada", size=PHONE)
    cards = iter(PACK[::2] + PACK[1::2] + PACK)

    def seat(hand):
        sizes = {"hand": hand, "face_up": 3, "face_down": 3}
        return {zone: [next(cards) for _ in range(size)] for zone, size in sizes.items()}

    ada.sit_at(seat(30), *(seat(2) for _ in range(8)), rule_set="royal")

    ada.assert_usable()
    expect(ada.page.locator(".seat")).to_have_count(8)
    for part in [*ada.page.locator(".seat, .demand").all(), ada.prompt]:
        expect(part).to_be_in_viewport(ratio=1)
    assert ada.page.locator(".hand button").evaluate_all(CAN_BE_TOUCHED) == [True] * 30


def test_a_short_phone_shows_the_end_of_a_long_hand_when_the_turn_comes(visitor):
    ada = visitor("Ada", size=(360, 560))
    ada.sit_at({"hand": PACK[:30]}, *({"hand": [card]} for card in PACK[30:38]))

    last, bar = ada.page.locator(".hand .card").last, ada.page.locator(".turn")
    expect(last).to_be_in_viewport(ratio=1)
    assert last.bounding_box()["y"] + last.bounding_box()["height"] <= bar.bounding_box()["y"]


def test_picking_a_card_does_not_move_the_hand_from_under_a_finger(visitor):
    ada = visitor("Ada", size=PHONE)
    ada.sit_at({"hand": ["9C", "9D", "9H", "9S"]}, {"hand": ["3S"]}, pile=["4S"])
    before = ada.page.locator(".hand").bounding_box()

    for suit in ("clubs", "diamonds", "hearts", "spades"):
        ada.press(f"9 of {suit}")
        assert ada.page.locator(".hand").bounding_box() == pytest.approx(before, abs=4)


def test_a_game_is_opened_and_set_up_by_keyboard(visitor):
    ada = visitor()
    keys = ada.page.keyboard
    ada.page.goto("/")
    ada.tab_to(ada.page.get_by_label("Your name"))
    keys.type("Ada\n")
    expect(ada.prompt).to_have_text("Choose your face-up cards")
    hand, face_up = ada.cards(".hand"), ada.cards(".own")

    ada.tab_to(ada.page.locator(".own button").first)
    for key in ("Space", "End", "Space", "Tab", "Enter"):
        keys.press(key)

    expect(ada.page.locator(".story")).to_contain_text("You put")
    assert set(ada.cards(".own")) == {hand[-1], *face_up[1:]}


def test_a_game_is_won_by_keyboard_without_losing_the_focus(visitor):
    ada = visitor("Ada")
    own = {"hand": ["4C", "TC", "TD"], "face_up": ["TH"], "face_down": ["9H"]}
    ada.sit_at(own, {"hand": ["3S", "3D", "3H"], "face_down": ["5S"]}, pile=["4S", "4D", "4H"])
    ada.tab_to(ada.button("4 of clubs"))

    for keys, outcome in [
        ("Space Tab Enter", "You played 4♣. Four of a kind burned the pile."),
        ("Space ArrowRight Space Tab Enter", "You played 10♣ 10♦. The pile burned."),
        ("Space Tab Enter", "You played 10♥. The pile burned."),
        ("Tab Enter", "You flipped 9♥. You went out 1st. Bot 1 lost."),
    ]:
        for key in keys.split():
            ada.page.keyboard.press(key)
        expect(ada.last_move).to_have_text(outcome)
    expect(ada.prompt).to_have_text("You won!")


def test_every_screen_suits_a_phone_and_shows_a_hostile_name_as_text(visitor):
    host, ada = visitor(HOSTILE), visitor("Ada", size=PHONE)
    table = host.post("/games", players=3, public=True)

    def check(sign):
        expect(ada.page.locator(sign)).to_be_visible()
        expect(ada.page.locator("main")).to_contain_text(HOSTILE)
        expect(ada.page.locator("main img")).to_have_count(0)
        ada.assert_usable()

    ada.page.goto(f"/join/{table['invite_code']}")
    check("form")
    ada.press("Take a seat")
    check(".copy")
    host.post(f"/games/{table['id']}/start")
    host.post(f"/games/{table['id']}/moves", type="ready")
    check(".felt[data-version='1']")
    ada.page.get_by_role("link", name="Games").click()
    check(".inbox")
    host.post(f"/games/{table['id']}/moves", type="resign")
    expect(ada.page.locator(".inbox .badge")).to_have_text("No result")
    ada.page.goto(f"/replay/{table['id']}")
    check(".scrubber")


def test_a_short_clock_counts_down_in_sight_on_a_phone(visitor):
    ada = visitor("Ada", size=PHONE)
    ada.sit_at({"hand": ["9C"]}, {"hand": ["3S"]}, turn_seconds=300)
    timer = ada.page.get_by_role("timer")

    expect(timer).to_be_in_viewport(ratio=1)
    expect(timer).not_to_have_text(timer.inner_text())
    expect(timer).to_contain_text("4:")
    ada.assert_usable()


def test_a_game_that_waits_is_on_a_phones_first_screen(visitor):
    ada = visitor("Ada", size=PHONE)
    ada.post("/games", bots=["easy"])

    ada.page.goto("/")

    expect(ada.page.get_by_role("link", name="Your turn")).to_be_in_viewport(ratio=1)
