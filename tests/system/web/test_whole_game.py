import random

from playwright.sync_api import expect

from tests.system.process import wait_for

# One step of a turn, by what the page offers: pick a card, or press the boldest button.
# It runs in the page so that a bot cannot move between the look and the click.
STEP = """luck => {
    if (document.querySelector("[aria-busy]")) return;
    const cards = document.querySelectorAll(".holding button");
    const card = cards[luck < 0.1 ? Math.floor(luck * 10 * cards.length) : 0];
    const action = document.querySelector("[data-key=all]")
        ?? document.querySelector(".actions .primary[data-key]:enabled");
    (action ?? card)?.click();
    return Number(document.querySelector(".felt").dataset.version);
}"""


def test_two_people_and_a_bot_play_royal_and_a_stranger_watches_the_replay(visitor):
    ada, bo, stranger = visitor(), visitor(size=(360, 740)), visitor()
    luck = random.Random(0)

    def play_until(done):
        def step():
            versions = [each.page.evaluate(STEP, luck.random()) or 0 for each in (ada, bo)]
            return done(max(versions))

        wait_for(step, "the game to get on", seconds=600, every=0.01)

    ada.page.goto("/")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.page.get_by_role("radio", name="Royal").check()
    for field, choice in {"Friends": "1", "Bots": "1", "Bot pace": "Instant"}.items():
        ada.page.get_by_role("combobox", name=field).select_option(label=choice)
    ada.press("Deal")
    bo.page.goto(ada.page.get_by_label("Invite link").input_value())
    bo.page.get_by_label("Your name").fill("Bo")
    bo.press("Take a seat")
    for each in (ada, bo):
        expect(each.prompt).to_have_text("Choose your face-up cards")
    play_until(lambda version: version >= 10)

    bo.context.set_offline(True)
    expect(bo.page.locator("#offline")).to_contain_text("Offline")
    play_until(lambda _: ada.page.locator(".seat[data-turn] .name").all_inner_texts() == ["Bo"])
    bo.context.set_offline(False)
    expect(bo.page.locator("#offline")).to_be_empty()
    play_until(lambda _: all(each.page.locator(".side .place").count() for each in (ada, bo)))

    results = ada.page.locator(".side .rows bdi").all_inner_texts()
    assert results == bo.page.locator(".side .rows bdi").all_inner_texts()
    assert sorted(results) == ["Ada", "Bo", "Bot 1"]

    ada.page.get_by_role("link", name="Watch the replay").click()
    ada.press("Share")
    stranger.page.goto(ada.page.get_by_label("Share link").input_value())
    stranger.page.get_by_role("slider").press("End")
    expect(stranger.prompt).to_have_text(f"{results[-1]} lost")
    assert stranger.page.evaluate("localStorage.length") == 0
