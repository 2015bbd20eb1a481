"""Imports, puzzles, the rating chart and the leaderboards."""

import json

import pytest
from playwright.sync_api import expect


def upload(visitor, content):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    visitor.page.get_by_label("Game record").set_input_files(file)
    visitor.press("Import")


def test_a_record_is_imported_and_deleted(finished):
    ada, game = finished
    ada.follow("Study")
    upload(ada, b"Shopping list")
    expect(ada.page.locator(".error")).to_contain_text("This file is not a game record.")
    upload(ada, json.dumps(ada.get(f"{game}/export")).encode("utf-16"))
    expect(ada.heading).to_have_text("Classic replay")

    ada.follow("Study")
    expect(ada.button("Delete Ada, Bo")).to_be_visible()
    ada.assert_usable()
    ada.press("Delete Ada, Bo")
    ada.answer("Delete")
    expect(ada.button("Delete Ada, Bo")).to_have_count(0)
    assert ada.get("/games", imported=True)["results"] == []


@pytest.mark.usefixtures("numba")
def test_a_mistake_is_solved_as_a_puzzle(finished):
    ada, _ = finished
    ada.follow("Study")
    ada.press("Review my latest games")
    ada.follow("Solve puzzles")
    ada.press("king of clubs", "Play K♣")
    expect(ada.hint).to_have_text("That is what you did in the game. Try again.")
    ada.press("10 of clubs, burn", "Play 10♣")
    expect(ada.hint).to_have_text("Best was to play 10♣.")
    ada.assert_usable()
    ada.press("Next puzzle")
    expect(ada.heading).to_have_text("You have done every puzzle")


def beat(winner, loser):
    """A rated game that the loser resigns once it counts."""
    table = winner.post("/games", players=2, rated=True, rule_set="wild")
    loser.post("/games/join", code=table["invite_code"])
    game, moved = f"/games/{table['id']}", set()
    while len(moved) < 2:
        mover = winner if winner.get(game)["my_turn"] else loser
        move = mover.get(game)["legal_moves"][0]
        mover.post(f"{game}/moves", **move)
        if move["type"] != "ready":
            moved.add(mover)
    loser.post(f"{game}/moves", type="resign")


def test_the_chart_and_the_leaderboard_follow_rated_games(visitor, device):
    ada, *others = [visitor("Ada", **device), *(visitor(f"Rival {n}") for n in range(5))]
    for player in ada, *others:
        player.post("/auth/register", username=player.id[:8], password="ten burns the pile")
    for loser in others * 2:
        beat(ada, loser)
    steps = ada.get(f"/users/{ada.id}/ratings", rule_set="wild")["results"]
    ada.page.goto("/study")
    ada.page.get_by_role("combobox", name="Game").select_option("wild")
    expect(ada.page.get_by_text("after 10 rated games")).to_be_visible()
    ada.page.reload()
    expect(ada.page.locator("tr[aria-current] td")).to_have_text(["10", str(steps[-1]["rating"])])
    expect(ada.page.locator(".own-place")).to_contain_text("You are number")
    ada.assert_usable()
