"""A lobby offers only what the server will do, and says what became of a seat."""

from playwright.sync_api import expect


def test_the_table_is_filled_with_the_level_that_was_chosen(visitor, device):
    ada = visitor("Ada", **device)
    table = ada.post("/games", players=3)
    ada.page.goto(f"/game/{table['id']}")
    ada.page.get_by_label("Bot level").select_option(label="Easy")
    ada.assert_usable()

    ada.press("Fill with bots and start")

    expect(ada.prompt).to_have_text("Choose your face-up cards")
    seats = ada.get(f"/games/{table['id']}")["seats"]
    assert [seat["bot"] for seat in seats if seat["bot"]] == ["easy", "easy"]


def test_a_rated_lobby_offers_no_bots_and_a_start_only_with_company(visitor, device):
    ada = visitor("Ada", **device)
    table = ada.post("/games", players=3, rated=True)
    ada.page.goto(f"/game/{table['id']}")
    buttons = ["Play plain cards for me", "Copy", "Cancel the table", "Invite"]
    expect(ada.page.locator("main button")).to_have_text(buttons)

    visitor("Bo").post("/games/join", code=table["invite_code"])
    ada.press("Start with 2")

    expect(ada.prompt).to_have_text("Choose your face-up cards")


def test_cancelling_a_table_asks_first_and_the_others_are_told(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    table = ada.post("/games", players=3)
    bo.post("/games/join", code=table["invite_code"])
    for each in (ada, bo):
        each.page.goto(f"/game/{table['id']}")

    ada.press("Cancel the table")
    ada.assert_usable()
    ada.answer("Go back")
    assert ada.get(f"/games/{table['id']}")["status"] == "lobby"
    ada.press("Cancel the table")
    ada.answer("Cancel the table")

    expect(ada.button("Deal")).to_be_visible()
    expect(bo.heading).to_have_text("This table was cancelled")


def test_someone_who_is_removed_is_told_and_has_a_way_on(visitor, device):
    ada, bo = visitor("Ada"), visitor("Bo", **device)
    table = ada.post("/games", players=3)
    ada.page.goto(f"/game/{table['id']}")
    bo.page.goto(f"/join/{table['invite_code']}")
    bo.press("Take a seat")
    expect(bo.button("Leave")).to_be_visible()

    ada.press("Remove Bo")
    ada.answer("Remove")

    expect(bo.heading).to_have_text("You no longer have a seat at this table")
    expect(bo.page.locator("main")).to_contain_text("The host removed you")
    bo.assert_usable()
    bo.follow("Go to the front page")
    expect(bo.button("Deal")).to_be_visible()


def test_two_strangers_meet_by_quick_match_on_the_untouched_form(visitor, device):
    first, second = visitor(**device), visitor(**device)
    first.page.goto("/")
    first.press("Find an opponent")
    expect(first.button("Leave")).to_be_visible()
    expect(first.page.locator("main")).to_contain_text("your seat lapses 3 minutes after")
    first.assert_usable()

    second.page.goto("/")
    form = second.page.get_by_role("form", name="Quick match")
    expect(form).to_contain_text("A rated game for two")
    expect(form.locator(".option").first).to_contain_text("1 waiting")
    second.assert_usable()
    second.press("Find an opponent")

    for each in (first, second):
        expect(each.prompt).to_have_text("Choose your face-up cards")
    assert first.page.url == second.page.url


def test_an_onlooker_who_sits_down_on_another_device_can_play_on_in_this_one(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    seats = [{"hand": ["5C", "KC"]}, {"hand": ["6S", "KS"]}]
    table = ada.post("/games", position={"seats": seats}, public=True)
    bo.page.goto(f"/game/{table['id']}")
    expect(bo.button("Take a seat")).to_be_visible()

    bo.post("/games/join", code=table["invite_code"])

    expect(bo.prompt).to_have_text("Ada’s turn")  # noqa: RUF001
    expect(bo.button("Plan")).to_be_visible()
    ada.post(f"/games/{table['id']}/moves", type="play", cards=["5C"], version=0)
    expect(bo.prompt).to_have_text("Your turn")
