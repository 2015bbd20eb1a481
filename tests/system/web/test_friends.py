"""Opponents, held seats, series, talk, blocks and reports."""

import re

import pytest
from playwright.sync_api import expect


def test_a_friend_is_found_again_and_their_seat_is_held(finished, visitor):
    ada, _ = finished
    ada.follow("Friends")
    expect(ada.page.get_by_role("img", name="You 0, they 1")).to_be_visible()
    ada.page.get_by_role("checkbox", name="Bo").check()
    ada.assert_usable()
    ada.press("Open the table")
    expect(ada.page.locator(".invited li")).to_contain_text(["BoInvited"])
    ada.assert_usable()
    link, stranger = ada.page.get_by_label("Invite link").input_value(), visitor()
    stranger.page.goto(link)
    expect(stranger.page.locator("main")).to_contain_text("kept for invited people")
    expect(stranger.button("Take a seat")).to_have_count(0)

    ada.press("Withdraw the invitation to Bo")
    expect(ada.button("Invite Bo")).to_be_visible()
    stranger.page.reload()
    stranger.press("Take a seat")
    expect(ada.prompt).to_have_text("Choose your face-up cards")


@pytest.mark.parametrize("device", [{}], ids=["desktop"])
def test_an_onlooker_who_sits_down_on_another_device_is_offered_their_friends(finished, visitor):
    (ada, _), host = finished, visitor("Cy")
    table = host.post("/games", players=3, public=True)
    ada.page.goto(f"/game/{table['id']}")
    expect(ada.button("Take a seat")).to_be_visible()

    ada.post("/games/join", code=table["invite_code"])

    expect(ada.button("Invite Bo")).to_be_visible()
    host.post(f"/games/{table['id']}/leave")


def test_someone_with_no_friends_yet_is_told_how_to_find_some(visitor, device):
    ada = visitor(**device)
    ada.page.goto("/friends")
    expect(ada.heading).to_have_text("No friends here yet")
    ada.assert_usable()


def test_a_rematch_shows_the_series(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = ada.deal(bo)
    for _ in range(2):
        for player in ada, bo:
            player.post(f"{game}/moves", **player.get(game)["legal_moves"][0])
        for _ in range(4):
            mover = ada if ada.get(game)["my_turn"] else bo
            mover.post(f"{game}/moves", **mover.get(game)["legal_moves"][-1])
        bo.post(f"{game}/moves", type="resign")
        game = f"/games/{bo.post(f'{game}/rematch')['id']}"
        ada.press("Join the rematch")
        expect(ada.button("Ready")).to_be_visible()
    tally = ada.get(f"/series/{ada.get(game)['series']}")["tally"]
    rows = [f"{row['name']}{row['wins']}{row['losses']}" for row in tally]
    expect(ada.page.locator(".scores tbody tr")).to_have_text(rows)
    assert rows == ["Ada20", "Bo02"]
    ada.assert_usable()


def test_friends_talk_and_the_inbox_counts_what_is_unread(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = ada.deal(bo)
    ada.page.get_by_label("Message", exact=True).fill("<img src=x> hello")
    ada.press("Send")
    lines = ada.page.locator(".messages p")
    expect(lines).to_have_text([re.compile(r"^You: <img src=x> hello.*\d:\d\d")])
    bo.post(f"{game}/messages", text="<b>hi</b>")
    expect(lines.last).to_have_text(re.compile(r"^Bo<b>hi</b>.*\d:\d\d"))
    ada.assert_usable()

    with ada.page.expect_response(lambda answer: answer.url.endswith("/messages/read")):
        lines.last.scroll_into_view_if_needed()
        bo.post(f"{game}/messages", text="Your move")
    ada.follow("Games")
    expect(ada.page.locator(".inbox li")).to_have_count(1)
    bo.post(f"{game}/messages", text="Still there?")
    expect(ada.page.locator(".inbox")).to_contain_text("unread message")


def test_a_public_table_has_only_set_phrases(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game, emote = ada.deal(bo, public=True), ada.get("/meta")["emotes"][0]
    ada.press(emote.replace("_", " ").capitalize())
    expect(ada.page.locator(".messages p")).to_have_count(1)
    expect(ada.page.get_by_label("Message", exact=True)).to_have_count(0)
    assert [said["emote"] for said in bo.get(f"{game}/messages")["results"]] == [emote]


def test_a_message_is_reported_and_its_author_blocked(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    bo.post(f"{ada.deal(bo)}/messages", text="You play like a bot")
    ada.press("Bo: block, or report this message")
    ada.page.get_by_label("Reason for a report").fill("Rude")
    ada.assert_usable()
    with ada.page.expect_response("**/reports") as report:
        ada.answer("Send the report")
    assert (report.value.status, report.value.request.post_data_json["message"]) == (201, 1)

    ada.press("Block or report Bo", "Block")
    expect(ada.page.locator(".messages")).to_have_text("Nothing is said yet.")
    assert [block["user"] for block in ada.get("/me/blocks")["results"]] == [bo.id]


def test_a_held_seat_at_a_public_table_is_offered_only_to_its_owner(visitor, device):
    ada, bo, cy = visitor("Ada"), visitor("Bo", **device), visitor("Cy", **device)
    bo.post("/games/join", code=ada.post("/games")["invite_code"])
    table = ada.post("/games", public=True, invite=[bo.id])
    for each in cy, bo:
        each.page.goto(f"/game/{table['id']}")
    expect(cy.page.get_by_text("kept for invited people")).to_be_visible()
    expect(cy.button("Take a seat")).to_have_count(0)
    bo.press("Take a seat")
    expect(cy.page.locator(".clock")).to_contain_text("You are watching.")
