"""Links as people paste them, links that have gone stale, and visitors with no token."""

from playwright.sync_api import expect


def test_a_pasted_link_lands_on_its_page(visitor):
    ada = visitor("Ada")
    table = visitor("Bo").post("/games", players=3, public=True)
    code, id = table["invite_code"], table["id"]

    for link in (f"/join/{code.lower()}/", f"/JOIN/{code}?utm_source=chat", f"/join/{code})."):
        ada.page.goto(link)
        expect(ada.heading).to_have_text("Bo invites you to play")
    for link in (f"/game/{id.upper()}/", f"/game/{id}?fbclid=x#y", f"/game/{id}%20see%20you"):
        ada.page.goto(link)
        expect(ada.heading).to_have_text("Waiting for players")


def test_a_broken_link_says_what_is_wrong(visitor, device):
    ada = visitor(**device)
    table = visitor("Bo").post("/games")
    code, id = table["invite_code"], table["id"]

    for link, words in [
        (f"/game/{id[:20]}", "This link is not complete"),
        (f"/replay/{id}?key=5d0c7", "This link is not complete"),
        ("/join/", "This link is not complete"),
        (f"/join/{code[:5]}", f"No table has the code {code[:5]}"),
        (f"/game/{id}", "This browser has no seat at this table"),
        (f"/replay/{id}", "This replay is private"),
        ("/account/nowhere", "There is no such page"),
        ("/nowhere", "There is no such page"),
    ]:
        ada.page.goto(link)
        expect(ada.heading).to_have_text(words)
    ada.assert_usable()
    ada.follow("Go to the front page")
    expect(ada.button("Deal")).to_be_visible()


def test_someone_who_comes_late_is_told_and_may_watch(visitor, device):
    ada, bo = visitor(**device), visitor("Bo")
    table = bo.post("/games", public=True)
    ada.page.goto(f"/join/{table['invite_code']}")
    expect(ada.heading).to_have_text("Bo invites you to play")
    visitor("Cy").post("/games/join", id=table["id"])

    ada.press("Take a seat")

    expect(ada.heading).to_have_text("This game began without you")
    ada.assert_usable()
    ada.follow("Watch it")
    expect(ada.page.locator(".clock")).to_contain_text("You are watching.")


def test_a_visitor_finds_a_public_game_and_watches_it_to_its_replay(visitor, device):
    host, bo, watcher = visitor("Hal"), visitor("Bo"), visitor(**device)
    table = host.post("/games", public=True, name=f"Club {host.id[:8]}")
    game = f"/games/{table['id']}"
    watcher.page.goto("/")

    watcher.follow(table["name"])
    expect(watcher.heading).to_have_text(table["name"])
    expect(watcher.button("Take a seat")).to_be_visible()
    bo.post("/games/join", id=table["id"])
    with watcher.page.expect_response("**/games/*/stream") as stream:
        watcher.page.reload()
    host.post(f"{game}/moves", type="ready")
    expect(watcher.last_move).to_contain_text("Hal put")
    assert watcher.cards(":is(.hand, .fan)") == []
    watcher.assert_usable()
    bo.post(f"{game}/moves", type="resign")
    expect(watcher.prompt).to_have_text("No result")
    watcher.follow("Replay")

    expect(watcher.page.get_by_role("slider")).to_be_visible()
    assert "authorization" not in stream.value.request.headers
    assert watcher.page.evaluate("localStorage['palace.token']") is None
