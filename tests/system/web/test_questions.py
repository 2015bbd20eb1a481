"""The powers that ask a question, and the form for them, on a phone."""

from playwright.sync_api import expect

from tests.games.engine.test_questions import POWERS
from tests.games.tables import position
from tests.system.web.test_own_rules import open_groups
from tests.system.web.visitor import PHONE
from tests.system.web.whole_game import play_on


def test_a_game_with_all_four_powers_is_played_to_its_end(visitor):
    ada, bo = visitor("Ada", size=PHONE), visitor("Bo")
    start = position("XR XB AC QC 3C 5C", "7D 9D KD QD", "5H 6H JH 9H", pile="6C")
    terms = {"rules": {"powers": POWERS}, "position": start, "bots": ["normal"], "pace_seconds": 0}
    table = ada.post("/games", **terms)
    bo.post("/games/join", code=table["invite_code"])
    path = f"/games/{table['id']}"
    ada.page.goto(f"/game/{table['id']}")

    ada.press("red joker, mimic", "Play Joker")
    expect(ada.page.locator(".rank-choice")).to_have_count(12)
    ada.assert_usable()
    ada.press("Choose 7")
    expect(ada.page.locator(".near")).to_contain_text("higher or lower?")
    ada.press("Say lower")
    expect(ada.page.locator(".demand")).to_have_text("7 or lower")
    expect(ada.page.locator(".heap.pile")).to_contain_text("Pile 2, as 7")

    bo.post(f"{path}/moves", type="play", cards=["7D"], version=3)
    bo.post(f"{path}/moves", type="choose", must_play="higher", version=4)
    ada.press("ace of clubs, name next", "black joker, mimic", "Play A♣ Joker")
    expect(ada.page.locator(".near")).to_contain_text("Choose who moves next.")
    ada.press("Choose Bo")
    expect(ada.page.locator(".story li", has_text="You gave Bo the turn")).to_have_count(1)

    bo.post(f"{path}/moves", type="resign")
    play_on(ada)
    log = ada.get(f"{path}/moves?limit=200")["results"]
    assert ada.get(path)["status"] == "finished"
    assert any("3C" in entry["move"].get("cards", ()) for entry in log)


def test_the_form_chooses_what_a_mimic_stands_for(visitor):
    ada = visitor("Ada", size=PHONE)
    ada.page.goto("/rules")
    open_groups(ada)
    ada.page.locator("[name='rules/powers']").get_by_label("Joker").select_option("mimic")
    for rank in "King", "5":
        ada.page.locator("[name='rules/mimic_ranks']").get_by_label(rank, exact=True).check()
    ada.page.reload()
    sentence = "A mimic card may stand for fives or kings."
    expect(ada.page.locator(".differences li").last).to_have_text(sentence)
    ada.assert_usable()
