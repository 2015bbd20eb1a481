"""Over HTTP/1.1, all of a browser's tabs share six connections to the server."""

from playwright.sync_api import expect

SEATS = [{"hand": ["5C", "9C", "KC"]}, {"hand": ["6S", "7S", "AS"]}]

# Every page of a headless browser is in sight, so the test says when one is not.
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_ten_games_in_tabs_beside_the_front_page_can_all_move_and_see_the_reply(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    ada.page.goto("/")
    tabs = {}
    for _ in range(10):
        game = ada.post("/games", position={"seats": SEATS})
        bo.post("/games/join", code=game["invite_code"])
        tabs[game["id"]] = tab = ada.context.new_page()
        tab.goto(f"/game/{game['id']}")
        expect(tab.locator(".prompt strong")).to_have_text("Your turn")

    for game, tab in tabs.items():
        for name in "5 of clubs", "Play 5♣":
            tab.get_by_role("button", name=name, exact=True).click()
        expect(tab.locator(".last-move")).to_have_text("You played 5♣.")
        bo.post(f"/games/{game}/moves", type="play", cards=["6S"], version=1)

    for tab in tabs.values():
        expect(tab.locator(".last-move")).to_have_text("Bo played 6♠.")


def test_a_hidden_tab_drops_its_stream_and_catches_up_when_it_is_shown(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    game = ada.sit_at(*SEATS, friends=[bo])
    seen = ada.post(f"{game}/moves", type="play", cards=["5C"], version=0)
    expect(ada.last_move).to_have_text("You played 5♣.")

    with ada.page.expect_event("requestfailed", lambda it: it.url.endswith(f"{game}/stream")):
        ada.page.evaluate(SET_HIDDEN, True)
    bo.post(f"{game}/moves", type="play", cards=["6S"], version=1)
    with ada.page.expect_request("**/games/*/stream") as resumed:
        ada.page.evaluate(SET_HIDDEN, False)

    assert resumed.value.headers["last-event-id"] == str(seen["revision"])
    expect(ada.last_move).to_have_text("Bo played 6♠.")
    expect(ada.page.locator("#offline")).to_be_empty()
