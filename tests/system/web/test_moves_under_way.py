"""A move between the press and the server's answer."""

from playwright.sync_api import expect

SEATS = {"hand": ["5H", "9C", "AH"]}, {"hand": ["6S", "7S", "2S"]}


def test_offline_the_page_shows_the_move_that_is_under_way_and_takes_no_other(visitor, device):
    ada = visitor("Ada", **device)
    game = ada.sit_at(*SEATS, friends=[visitor("Bo")])
    ada.context.set_offline(True)

    ada.press("ace of hearts", "Play A♥")

    expect(ada.hint).to_have_text("Sending your move: play A♥…")
    assert ada.cards("[data-sent]") == ["AH"]
    expect(ada.page.locator(".board button:enabled")).to_have_text(["Rules"])
    expect(ada.button("Resign")).to_be_disabled()
    ada.assert_usable()
    ada.context.set_offline(False)
    expect(ada.last_move).to_have_text("You played A♥.")
    assert ada.get(game)["pile"] == ["AH"]


def play_with_no_answer(ada):
    ada.page.route("**/moves", lambda route: route.abort())
    ada.press("ace of hearts", "Play A♥")
    expect(ada.page.locator("#offline")).to_have_text("No answer. Trying again…")


def test_a_move_outlasts_a_reload_and_another_screen(visitor, device):
    ada = visitor("Ada", **device)
    game = ada.sit_at(*SEATS, friends=[visitor("Bo")])
    play_with_no_answer(ada)

    ada.page.reload()
    expect(ada.hint).to_have_text("Sending your move: play A♥…")
    ada.follow("Games")
    ada.page.unroute("**/moves")

    expect(ada.page.locator(".inbox")).to_contain_text("You played A♥.")
    assert ada.get(game)["version"] == 1


def test_a_kept_move_that_comes_too_late_is_told(visitor, device):
    ada = visitor("Ada", **device)
    game = ada.sit_at(*SEATS, friends=[visitor("Bo")])
    play_with_no_answer(ada)
    ada.post(f"{game}/moves", type="play", cards=["5H"], version=0)
    ada.page.goto("about:blank")
    ada.page.unroute("**/moves")

    ada.page.goto(game.replace("games", "game"))

    expect(ada.banner).to_have_text("Your move (play A♥) was not made. The game had moved on.")
    expect(ada.last_move).to_have_text("You played 5♥.")
    assert ada.page.evaluate("localStorage['palace.moves']") == "{}"


def test_a_request_that_hangs_gets_a_sign_after_two_seconds_and_a_retry_after_five(visitor, device):
    ada = visitor("Ada", **device)
    ada.page.clock.install()
    ada.sit_at(*SEATS, friends=[visitor("Bo")])
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 10)
    hung = []
    ada.page.route("**/moves", lambda route: hung.append(route), times=1)
    with ada.page.expect_request("**/moves"):
        ada.press("ace of hearts", "Play A♥")

    ada.page.clock.run_for(2000)
    expect(ada.page.locator("#offline")).to_have_text("No answer. Trying again…")
    with ada.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        ada.page.clock.run_for(2000)
    ada.page.clock.run_for(1000)

    expect(ada.last_move).to_have_text("You played A♥.")


def test_a_late_refusal_leaves_the_next_move_under_way(visitor):
    ada, bo = visitor("Ada"), visitor("Bo")
    game = ada.sit_at(*SEATS, friends=[bo])
    play_with_no_answer(ada)
    ada.post(f"{game}/moves", type="play", cards=["5H"], version=0)
    bo.post(f"{game}/moves", type="play", cards=["6S"], version=1)
    ada.press("9 of clubs", "Play 9♣")

    def pass_the_first(route):
        return route.continue_() if route.request.post_data_json["version"] == 0 else route.abort()

    ada.page.route("**/moves", pass_the_first)

    expect(ada.banner).to_have_text("Your move (play A♥) was not made. The game had moved on.")
    expect(ada.hint).to_have_text("Sending your move: play 9♣…")
