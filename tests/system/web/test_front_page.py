"""The player's games and rating, and words for what the server refuses."""

from playwright.sync_api import expect


def open_table(host, friend, **terms):
    table = host.post("/games", **terms)
    friend.post("/games/join", code=table["invite_code"])
    return f"/games/{table['id']}"


def test_a_game_that_waits_comes_first_however_many_are_newer(visitor, device):
    ada = visitor("Ada", **device)
    open_table(ada, visitor("Bo"))
    for _ in range(51):
        ada.post("/games")

    ada.page.goto("/")

    rows = ada.page.locator(".inbox li")
    expect(rows).to_have_count(52)
    expect(rows.first).to_contain_text("Bo")
    expect(rows.first).to_contain_text("Your turn")


def test_games_against_one_person_can_be_told_apart(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    slow, _, ended = (open_table(ada, bo, turn_seconds=hours * 3600) for hours in (36, 5, 9))
    bo.post(f"{slow}/moves", type="ready")
    bo.post(f"{ended}/moves", type="resign")

    ada.page.goto("/")

    rows = ada.page.locator(".inbox li")
    expect(rows).to_contain_text(
        ["5 hours left", "1 day 12 hours left", "Ended while you were away"]
    )
    expect(rows).to_contain_text(["Your turn", "Bo put", "Bo resigned"])
    ada.assert_usable()
    ada.follow("Ended while you were away")
    expect(ada.hint).to_have_text("Bo resigned.")
    ada.follow("Games")
    expect(rows).to_have_count(3)
    expect(ada.page.locator(".news")).to_have_count(0)


def test_the_rating_is_on_the_front_page(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = open_table(ada, bo, rated=True)
    for each in (ada, bo):
        each.post(f"{game}/moves", type="ready")
    while (view := ada.get(game))["status"] != "finished":
        mover = ada if view["my_turn"] else bo
        move = mover.get(game)["legal_moves"][0] if view["version"] < 12 else {"type": "resign"}
        mover.post(f"{game}/moves", **move)

    ada.page.goto("/")

    rating = view["seats"][view["you"]]["rating_after"]
    expect(ada.page.locator(".rating")).to_have_text(str(rating))


def test_a_name_that_is_too_long_is_told_beside_its_field(visitor, device):
    ada = visitor(**device)
    ada.page.goto("/")
    name = ada.page.get_by_label("Your name")
    name.fill("Ada" * 30)

    ada.press("Deal")

    expect(name).to_have_accessible_description("That is too long: use at most 40 characters.")
    expect(name).to_be_focused()
    ada.assert_usable()
    name.fill("Ada")
    expect(name).to_have_accessible_description("")


def test_being_signed_out_from_another_device_is_told_at_the_table(visitor, device):
    ada = visitor("Ada", **device)
    ada.sit_at({"hand": ["9C"]}, {"hand": ["3S"]})

    ada.post("/auth/logout")

    expect(ada.banner).to_contain_text("You were signed out of this browser")
    expect(ada.heading).to_have_text("This browser has no seat at this table")
    expect(ada.page.locator("body")).not_to_contain_text("Bearer")
    ada.assert_usable()


def test_a_game_that_begins_while_the_list_is_on_its_way_stays(visitor):
    ada, held = visitor("Ada"), []
    ada.page.route("**/me/sync", lambda route: held.append(route), times=1)
    with ada.page.expect_request("**/me/sync"), ada.page.expect_response("**/me/stream"):
        ada.page.goto("/")
    expect(ada.button("Deal")).to_be_visible()
    without_the_game = held[0].fetch()
    ada.post("/games", players=2)
    held[0].fulfill(response=without_the_game)
    expect(ada.page.locator(".inbox li")).to_have_count(1)
