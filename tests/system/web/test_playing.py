"""Each kind of move, made on the page and checked at the server."""

import pytest
from playwright.sync_api import expect


def test_only_cards_that_fit_are_offered_and_the_ones_picked_are_played(visitor):
    ada = visitor("Ada", motion=True)
    game = ada.sit_at({"hand": ["4C", "9C", "9D", "9H", "KS"]}, {"hand": ["3S"]}, pile=["7S"])
    expect(ada.page.locator(".demand")).to_have_text("7 or higher")
    expect(ada.page.locator(".hand button")).to_have_count(4)

    ada.press("king of spades", "9 of hearts", "9 of diamonds")
    expect(ada.button("All 3")).to_be_visible()
    ada.press("Play 9♥ 9♦")

    expect(ada.last_move).to_have_text("You played 9♥ 9♦.")
    assert ada.cards(".hand") == ada.get(game)["seats"][0]["hand"] == ["4C", "9C", "KS"]
    expect(ada.page.locator(".stage > *, .gone")).to_have_count(0)


def test_house_rules_are_played_and_explained(visitor):
    ada = visitor("Ada")
    seats = {"hand": ["3C", "TC"]}, {"hand": ["4S"]}
    ada.sit_at(*seats, pile=["KS"], rules={"powers": {"3": "burn"}})

    expect(ada.page.locator(".powers li")).to_contain_text(["The pile leaves the game"])
    expect(ada.page.locator(".hand button")).to_have_count(1)
    ada.press("3 of clubs, burn", "Play 3♣")
    expect(ada.last_move).to_have_text("You played 3♣. The pile burned.")


def test_a_face_up_twin_is_not_offered_while_the_hand_is_in_use(visitor):
    ada = visitor("Ada")
    ada.sit_at({"hand": ["9C"], "face_up": ["9C"]}, {"hand": ["4S"]}, rules={"decks": 2})

    expect(ada.page.locator(".hand button")).to_have_count(1)
    expect(ada.page.locator(".stacks button")).to_have_count(0)


def test_a_swap_survives_another_player_getting_ready(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    table = ada.post("/games")
    bo.post("/games/join", code=table["invite_code"])
    game = f"/games/{table['id']}"
    ada.page.goto(f"/game/{table['id']}")
    expect(ada.prompt).to_have_text("Choose your face-up cards")
    hand, face_up = ada.cards(".hand"), ada.cards(".own")

    ada.page.locator(".hand button").first.click()
    ada.page.locator(".own button").last.click()
    bo.post(f"{game}/moves", type="ready")
    expect(ada.last_move).to_contain_text("Bo put")
    ada.press("Ready")

    expect(ada.last_move).to_contain_text("You put")
    view = ada.get(game)
    assert set(view["seats"][view["you"]]["face_up"]) == {*face_up[:2], hand[0]}


def test_a_drawn_card_is_matched_out_of_turn(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    seats = {"hand": ["7C", "8C", "9C"]}, {"hand": ["2S", "3S", "TS"]}
    game = ada.sit_at(*seats, friends=[bo], draw=["7H"], rule_set="royal")

    ada.press("7 of clubs", "Play 7♣", "Match 7♥")

    expect(ada.last_move).to_have_text("You matched 7♥.")
    assert ada.get(game)["pile"] == ["7C", "7H"]


def test_a_joker_asks_who_picks_up(visitor):
    ada = visitor("Ada", motion=True)
    seats = {"hand": ["XR", "2C"]}, {"hand": ["3S"]}, {"hand": ["3D"]}
    ada.sit_at(*seats, pile=["8S", "9S"], rule_set="royal")

    ada.press("red joker, vengeance", "Play Joker", "Choose Bot 2")

    expect(ada.last_move).to_have_text("You took revenge on Bot 2. Bot 2 picked up 2 cards.")
    assert ada.cards("[data-seat='2'] .fan") == ["8S", "9S"]


def test_resigning_asks_first_and_a_rematch_invites_the_others(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    table = ada.post("/games")
    bo.post("/games/join", code=table["invite_code"])
    ada.page.goto(f"/game/{table['id']}")

    ada.press("Resign", "Go back", "Resign")
    assert ada.get(f"/games/{table['id']}")["status"] == "setup"
    ada.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(ada.prompt).to_have_text("No result")
    ada.assert_usable()

    ada.press("Rematch")
    expect(ada.page.get_by_role("heading", name="Waiting for players")).to_be_visible()
    bo.page.goto("/")
    bo.press("Join")
    expect(ada.prompt).to_have_text("Choose your face-up cards")


@pytest.mark.parametrize("way_out", ["Go back", "Escape"])
def test_a_question_can_be_asked_again_as_soon_as_it_is_dismissed(visitor, way_out):
    ada = visitor("Ada")
    game = ada.sit_at({"hand": ["4C"]}, {"hand": ["3S"]})
    # A browser tells of a closed dialog later, and a press can come first. Here it always does.
    ada.page.evaluate("addEventListener('close', (event) => event.stopPropagation(), true)")

    ada.press("Resign")
    if way_out == "Go back":
        ada.press("Go back")
    else:
        ada.page.keyboard.press("Escape")
    expect(ada.button("Resign")).to_be_focused()
    ada.press("Resign")

    expect(ada.page.locator("dialog[open]")).to_be_visible()
    expect(ada.page.get_by_role("dialog")).to_have_count(1)
    assert ada.get(game)["status"] == "playing"
