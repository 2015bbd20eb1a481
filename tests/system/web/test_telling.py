"""What the table says about what has happened, and what may be played."""

import pytest
from playwright.sync_api import expect

from tests.system.process import wait_for
from tests.system.web.scenes import run_out_of_time
from tests.system.web.visitor import PHONE


def test_missed_turns_bring_a_warning_that_stays_and_an_end_that_says_why(visitor, device, server):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    hands = ["3C", "5C", "8C", "KC", "AC"], ["4S", "6S", "KS", "AS"]
    seats = [{"hand": hand} for hand in hands]
    game = ada.sit_at(*seats, friends=[bo], turn_seconds=3600, on_absence="resign")
    warning = ada.page.locator(".warning")

    for card, words in [
        ("4S", "1 turn. Make a move, or after 2"),
        ("6S", "2 turns. Make a move, or after 1"),
    ]:
        run_out_of_time(server, game)
        expect(warning).to_have_text(f"You missed {words} more you are out.")
        bo.post(f"{game}/moves", type="play", cards=[card], version=bo.get(game)["version"])
        expect(ada.prompt).to_have_text("Your turn")
    ada.page.reload()
    expect(warning).to_be_in_viewport(ratio=1)
    ada.assert_usable()
    run_out_of_time(server, game)

    expect(ada.prompt).to_have_text("You lost")
    expect(ada.hint).to_have_text("You missed 3 turns since your own last move.")
    bo.page.goto(ada.page.url)
    expect(bo.hint).to_have_text("Ada ran out of time.")


def test_a_game_that_both_leave_is_shown_as_abandoned_and_not_as_lost(visitor, server):
    ada, bo = visitor("Ada"), visitor("Bo")
    seats = [{"hand": [rank + suit for rank in "3456"]} for suit in "CS"]
    game = ada.sit_at(*seats, friends=[bo], turn_seconds=3600)
    for version in range(5):
        run_out_of_time(server, game)
        wait_for(lambda before=version: bo.get(game)["version"] > before, "a time-out", every=0.1)
    expect(ada.prompt).to_have_text("Abandoned")
    expect(ada.hint).to_have_text("Everybody ran out of time, so this game does not count.")
    expect(ada.page.get_by_text("Lost", exact=True)).to_have_count(0)


def test_an_invite_link_offers_a_held_seat_only_to_its_owner(visitor):
    ada, bo, cy = visitor("Ada"), visitor("Bo"), visitor("Cy")
    bo.post("/games/join", code=ada.post("/games")["invite_code"])
    table = ada.post("/games", invite=[bo.id])
    for each in cy, bo:
        each.page.goto(f"/join/{table['invite_code']}")
    expect(cy.page.get_by_text("kept for invited people")).to_be_visible()
    expect(cy.button("Take a seat")).to_have_count(0)
    bo.press("Take a seat")
    expect(bo.prompt).to_have_text("Choose your face-up cards")


def test_why_the_hand_grew_is_in_view_until_the_player_moves(visitor, device):
    ada, others = visitor("Ada", **device), [visitor(name) for name in ("Bo", "Cy", "Di")]
    hands = ["9C", "KC", "AC"], ["XR", "4D", "4H"], ["5D", "5H"], ["6D", "6H"]
    pile = ["3S", "4S", "5S", "6S", "3D", "4C", "5C", "6C"]
    seats = [{"hand": hand} for hand in hands]
    game = ada.sit_at(*seats, friends=others, pile=pile, rule_set="royal")
    ada.press("9 of clubs", "Play 9♣")
    expect(ada.last_move).to_contain_text("You played 9♣.")

    others[0].post(f"{game}/moves", type="play", cards=["XR"], version=1)
    view = others[0].post(f"{game}/moves", type="target", seat=0, version=2)
    while view["turn"] != 0:
        mover = others[view["turn"] - 1]
        view = mover.post(f"{game}/moves", **mover.get(game)["legal_moves"][0])

    why = ada.page.locator(".recap mark")
    for look in (lambda: None, ada.page.reload):
        look()
        expect(ada.prompt).to_have_text("Your turn")
        expect(why).to_have_text("Bo took revenge on you. You picked up 9 cards.")
        expect(why).to_be_in_viewport(ratio=1)
    ada.assert_usable()
    ada.post(f"{game}/moves", **ada.get(game)["legal_moves"][0])
    expect(why).to_have_count(0)


@pytest.mark.parametrize(
    ("rule_set", "pile", "words"),
    [
        ("royal", ["AS"], "Any card"),
        ("classic", ["AS"], "Ace or higher"),
        ("classic", [], "Any card"),
        ("wild", ["7S"], "7 or lower"),
    ],
)
def test_the_words_and_the_order_agree_with_the_legal_moves(visitor, device, rule_set, pile, words):
    ada = visitor("Ada", **device)
    hand = [f"{rank}C" for rank in "23456789TJQKA"]
    game = ada.sit_at({"hand": hand}, {"hand": ["3D"]}, pile=pile, rule_set=rule_set)

    expect(ada.page.locator(".demand")).to_have_text(words)
    expect(ada.page.get_by_role("img", name="Lowest to highest")).to_be_in_viewport(ratio=1)
    legal = {move["cards"][0][0] for move in ada.get(game)["legal_moves"] if "cards" in move}
    lit = ada.page.locator(".order [data-fits]").all_inner_texts()
    assert {sign.replace("10", "T") for sign in lit} - {"★"} == legal


@pytest.mark.parametrize("size", [(640, 360), PHONE])
def test_all_that_a_turn_needs_is_in_view_with_eleven_cards(visitor, size):
    ada = visitor("Ada", size=size)
    cards = iter(rank + suit for suit in "CDHS" for rank in "23456789TJQKA")

    def seat(hand):
        sizes = {"hand": hand, "face_up": 3, "face_down": 3}
        return {zone: [next(cards) for _ in range(size)] for zone, size in sizes.items()}

    ada.sit_at(seat(11), seat(3), seat(3), seat(3), pile=["JS"], rule_set="royal")

    for part in ada.page.locator(".seat, .pile, .demand, .order, .hand .card, .turn").all():
        expect(part).to_be_in_viewport(ratio=1)
    # A card alone in a row would look picked.
    tops = ada.page.locator(".hand .held").evaluate_all("all => all.map(it => it.offsetTop)")
    assert all(tops.count(top) > 1 for top in tops)
    ada.assert_usable()


def test_the_whole_log_is_there_after_a_reload(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = ada.sit_at(
        {"hand": [rank + suit for rank in "456789" for suit in "CDHS"]},
        {"hand": ["KD"]},
        friends=[bo],
    )
    for _ in range(20):
        for player in ada, bo:
            player.post(
                f"{game}/moves", **player.get(game)["legal_moves"][0 if player is ada else -1]
            )
    ada.page.reload()
    expect(ada.page.locator(".story li")).to_have_count(40)
    expect(ada.page.locator(".story li").last).to_have_text("1You played 4♣.")
