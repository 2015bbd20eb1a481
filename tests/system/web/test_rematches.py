"""The result screen follows what the others do about a rematch."""

from playwright.sync_api import expect


def finish(ada, *others):
    game = ada.deal(*others)
    for each in others:
        each.post(f"{game}/moves", type="resign")
    expect(ada.prompt).to_have_text("No result")
    return game


def test_a_rematch_is_asked_for_cancelled_and_asked_for_again(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = finish(ada, bo)

    first = bo.post(f"{game}/rematch")
    expect(ada.hint).to_contain_text("Bo wants a rematch.")
    expect(ada.button("Join the rematch")).to_be_visible()
    ada.assert_usable()
    bo.post(f"/games/{first['id']}/leave")
    expect(ada.hint).to_contain_text("The rematch was cancelled.")
    ada.press("Rematch")

    expect(ada.heading).to_have_text("Waiting for players")
    bo.page.goto(game.replace("games", "game"))
    bo.press("Join the rematch")
    expect(ada.prompt).to_have_text("Choose your face-up cards")


def test_a_rematch_that_began_without_the_player_leads_to_a_new_table(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = finish(ada, bo)

    rematch = bo.post(f"{game}/rematch")
    bo.post(f"/games/{rematch['id']}/start", fill_with="easy")

    expect(ada.hint).to_contain_text("The rematch began without you.")
    ada.press("Open a new table")
    expect(ada.heading).to_have_text("Waiting for players")
