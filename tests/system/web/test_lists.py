"""No list hides or loses a row."""

from playwright.sync_api import expect

from tests.system.web.test_front_page import open_table
from tests.system.web.visitor import PHONE


def test_news_is_listed_behind_fifty_newer_games_and_outlasts_more(visitor):
    ada, bo, cy, dee = (visitor(name) for name in ("Ada", "Bo", "Cy", "Dee"))
    talked, running = open_table(ada, bo), open_table(ada, dee)
    bo.post(f"{talked}/moves", type="resign")
    bo.post(f"{talked}/messages", text="Sorry")
    position = {"seats": [{"hand": ["3C"]}, {"hand": ["4C"]}]}
    for _ in range(50):
        game = ada.post("/games", position=position, bots=["easy"])
        ada.post(f"/games/{game['id']}/moves", type="resign")
    cy.post(f"{open_table(ada, cy)}/moves", type="resign")
    for _ in range(50):
        ada.post(f"/games/{ada.post('/games')['id']}/leave")

    ada.page.goto("/")
    rows = ada.page.locator(".inbox li")
    expect(rows).to_contain_text(["Dee", "Ended while you were away", "1 unread message"])
    ada.press("More")
    expect(rows).to_have_count(53)
    dee.post(f"{running}/messages", text="Hello")
    expect(rows.first).to_contain_text("1 unread message")
    expect(rows).to_have_count(53)


def test_lobbies_hide_no_running_game_and_a_phone_has_a_short_way_to_them(visitor):
    host, bo = visitor("Host"), visitor(size=PHONE)
    running = host.post("/games", public=True, bots=["easy"], name="Under way")
    lobbies = [host.post("/games", public=True, name=f"Lobby {n}") for n in range(10)]
    bo.page.goto("/")
    bo.press("Public tables")
    expect(bo.page.get_by_role("link", name="Lobby 9")).to_be_in_viewport()
    expect(bo.page.get_by_role("link", name="Under way")).to_be_visible()
    bo.press("More: Open tables")
    expect(bo.page.get_by_role("link", name="Lobby 0")).to_be_visible()
    host.post(f"/games/{running['id']}/moves", type="resign")
    for lobby in lobbies:
        host.post(f"/games/{lobby['id']}/leave")


def test_a_series_catches_up_with_the_game_before_and_lists_its_bots(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    seats = {"hand": ["3C"]}, {"hand": ["4C", "9C"]}, {"hand": ["5C", "6C", "7C"]}
    game = ada.sit_at(*seats, friends=[bo], pace_seconds=0)
    ada.press("3 of clubs", "Play 3♣", "Rematch")
    expect(ada.button("Cancel the table")).to_be_visible()
    expect(ada.page.get_by_text("The series")).to_have_count(0)
    bo.post(f"{game}/moves", type="play", cards=["4C"], version=1)
    bo.post(f"{game}/moves", type="resign")
    rows = ada.page.locator(".scores tbody tr")
    expect(rows).to_have_text(["Ada10", "Bot 100", "Bo01"])
    ada.page.go_back()
    expect(ada.prompt).to_have_text("You won!")
    expect(rows).to_have_count(3)


def test_a_leaderboard_says_what_the_player_lacks(visitor):
    ada = visitor("Ada")
    ada.page.goto("/study")
    expect(ada.page.locator(".own-place")).to_have_text(
        "To be on it, you need an account, 10 more rated games "
        "and 5 more opponents with an account."
    )
