"""A tap or a setting does what the player meant, and loses none of their work."""

import pytest
from playwright.sync_api import expect

from tests.system.web.test_choosing import middle_of
from tests.system.web.test_own_rules import open_groups
from tests.system.web.visitor import PHONE


def test_a_late_tap_on_cut_in_does_not_pick_up(visitor):
    ada, bo = visitor("Ada", size=PHONE), visitor("Bo")
    ada.page.clock.install()
    seats = {"hand": ["6C", "6D", "6H", "KC"]}, {"hand": ["9S", "QS"]}
    game = ada.sit_at(*seats, friends=[bo], pile=["6S"], rule_set="pub")
    ada.press("6 of clubs", "Play 6♣")
    finger = middle_of(ada.button("Cut in 6♦ 6♥"))
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 5)

    bo.post(f"{game}/moves", type="play", cards=["9S"], version=1)
    expect(ada.button("Pick up 3")).to_have_attribute("data-just-shown", "")
    ada.page.mouse.click(*finger)

    expect(ada.page.locator("[data-sending]")).to_have_count(0)
    assert ada.get(game)["version"] == 2
    ada.page.clock.run_for(1000)
    ada.press("Pick up 3")
    expect(ada.last_move).to_have_text("You picked up 3 cards.")


def saved_rules(person):
    return [(it["rule_set"], it["rules"]) for it in person.get("/me/rule-sets")["results"]]


def test_undo_goes_back_to_the_saved_rules_and_a_draft_is_marked(visitor):
    ada = visitor("Ada")
    saved = ada.post("/me/rule-sets", name="Ours", rule_set="wild", rules={"cut_in": True})
    ada.page.goto(f"/rules/{saved['id']}")
    open_groups(ada)
    unsaved = ada.page.locator(".unsaved")
    expect(unsaved).to_be_empty()
    ada.page.locator("[name='rules/match_drawn']").check()
    ada.page.reload()
    expect(unsaved).to_have_text("These changes are not saved yet.")
    ada.press("Undo all changes")
    expect(unsaved).to_be_empty()
    ada.press("Save and use")
    expect(ada.button("Deal")).to_be_visible()
    assert saved_rules(ada) == [("wild", {"cut_in": True})]


def test_changes_outlast_another_rule_set_and_a_chosen_pair_is_saved(visitor):
    ada = visitor("Ada")
    ada.page.goto("/rules")
    open_groups(ada)
    powers = ada.page.locator("[name='rules/powers']")
    expect(powers.locator(".meanings")).to_contain_text("The next player misses a turn.")
    ada.page.locator("[name='rules/cut_in']").check()
    powers.get_by_label("7").select_option("lower")
    for rule_set in "pub", "classic", "royal":
        ada.page.get_by_label("Start from").select_option(rule_set)
    never = ada.page.locator("[name='rules/never_on'] select")
    never.first.select_option("Q")
    never.last.select_option("7")
    ada.page.get_by_label("Name these rules").fill("Ours")
    ada.press("Save and use")

    expect(ada.button("Deal")).to_be_visible()
    royal = ada.post("/rule-sets/describe", rule_set="royal")["rules"]["powers"]
    changes = {"cut_in": True, "powers": royal | {"7": "lower"}, "never_on": {"Q": ["7"]}}
    assert saved_rules(ada) == [("royal", changes)]


def test_a_rules_error_is_in_plain_words_and_goes_when_another_field_mends_it(visitor):
    ada = visitor("Ada")
    ada.page.goto("/rules")
    open_groups(ada)
    ada.page.locator("[name='rules/second_powers']").get_by_label("King").select_option("again")
    ada.page.get_by_label("Name these rules").fill("Ours")
    with ada.page.expect_response(lambda it: it.url.endswith("/me/rule-sets")):
        ada.press("Save and use")
    expect(ada.page.locator("form[aria-busy]")).to_have_count(0)
    expect(ada.page.locator(".error").first).to_contain_text("cannot give this rank “again”")
    ada.page.locator("[name='rules/powers']").get_by_label("King").select_option("lower")
    expect(ada.page.locator(".error")).to_have_count(0)


def test_a_pre_move_leaves_a_standing_plan_and_the_dialog_marks_that(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    seats = {"hand": ["3C", "6C", "9C", "KC"]}, {"hand": ["4S", "6S", "KS"]}
    game = ada.sit_at(*seats, friends=[bo], pace_seconds=0)
    ada.press("3 of clubs", "Play 3♣", "Plan", "Play my plain cards")
    expect(ada.hint).to_have_text("Your plain cards are played for you.")
    ada.press("Plan")
    expect(ada.page.locator("dialog [aria-current]")).to_have_text("Play my plain cards")
    ada.press("Play my 9s once they fit")
    expect(ada.hint).to_contain_text("Planned")
    bo.post(f"{game}/moves", type="play", cards=["4S"], version=1)
    expect(ada.last_move).to_contain_text("You played 9♣.")
    expect(ada.hint).to_have_text("Your plain cards are played for you.")


def test_a_guest_with_another_device_is_warned_before_logging_out(visitor):
    ada = visitor("Ada")
    visitor().post("/auth/redeem", code=ada.post("/auth/transfer")["code"])
    ada.page.goto("/account")
    ada.press("Log out")
    expect(ada.page.get_by_role("dialog")).to_contain_text("you will lose your games for good")


@pytest.mark.parametrize("device", [{}], ids=["desktop"])
def test_ticked_friends_and_the_bots_outlast_more_ticks_and_making_rules(finished):
    ada, _ = finished
    ada.follow("Friends")
    bo, bots = ada.page.get_by_role("checkbox", name="Bo").first, ada.page.locator("[name=bots]")
    bo.check()
    bots.select_option("2")
    bo.uncheck()
    bo.check()
    ada.follow("Make your own rules")
    ada.page.get_by_label("Name these rules").fill("Ours")
    ada.press("Save and use")
    expect(bo).to_be_checked()
    expect(bots).to_have_value("2")
    expect(ada.page.get_by_role("radio", name="Ours")).to_be_checked()


@pytest.mark.parametrize("device", [{}], ids=["desktop"])
def test_an_onlooker_chooses_the_seat_to_play_on_in_and_sees_no_card_unasked(finished, visitor):
    (ada, game), cy = finished, visitor("Cy")
    cy.page.goto(ada.post(f"{game}/share")["url"] + "&reveal=false&move=1")
    expect(cy.page.get_by_label("Reveal every card")).not_to_be_checked()
    assert "AS" not in cy.cards(".felt")
    cy.press("Play on from here")
    cy.answer("Bo")
    expect(cy.button("Flip card 1")).to_be_visible()
