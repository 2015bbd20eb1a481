"""Clocks, plans, the stand-in, and going from one game to the next."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.system.web.scenes import run_out_of_time

SEATS = {"hand": ["3C", "6C", "9C", "KC", "AC"]}, {"hand": ["4S", "6S", "KS", "AS"]}


def play(visitor, game, card):
    visitor.post(f"{game}/moves", type="play", cards=[card], version=visitor.get(game)["version"])


def test_a_table_gets_a_named_clock_and_shows_each_seats_bank(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    ada.page.goto("/")
    ada.page.get_by_label("Friends").select_option("1")
    ada.page.get_by_label("Name of the table").fill("x" * 200)
    ada.press("Open the table")
    expect(ada.page.get_by_label("Name of the table")).to_have_attribute("aria-invalid", "true")
    ada.page.get_by_label("Name of the table").fill("Sundays")
    ada.press("Open the table")
    expect(ada.heading).to_have_text("Sundays")
    code = ada.page.get_by_label("Invite link").input_value().rpartition("/")[2]
    view = bo.post("/games/join", code=code)

    assert (view["clock"], view["on_absence"]) == ("daily", "stand_in")
    expect(ada.page.locator(".clocks .badge")).to_have_text(["3 days in the bank"] * 2)
    ada.assert_usable()


def test_a_pre_move_and_a_plan_each_take_two_taps(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = ada.sit_at(*SEATS, friends=[bo], pace_seconds=0)
    ada.press("3 of clubs", "Play 3♣", "Plan")
    ada.assert_usable()
    ada.press("Play my 9s once they fit")
    expect(ada.hint).to_have_text("Planned: your 9s, once they fit.")
    play(bo, game, "4S")
    expect(ada.last_move).to_have_text("On autopilot: You played 9♣.")
    expect(ada.page.locator(".plan")).to_have_text("You make every move.")

    ada.press("Plan", "Play my plain cards")
    expect(ada.hint).to_have_text("Your plain cards are played for you.")
    play(bo, game, "KS")
    expect(ada.last_move).to_have_text("On autopilot: You played K♣.")
    ada.press("Change", "Leave every move to me")
    expect(ada.page.locator(".plan")).to_have_text("You make every move.")


def test_a_player_takes_their_seat_back_from_the_stand_in(visitor, device, server):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = ada.sit_at(*SEATS, friends=[bo], turn_seconds=3600, on_absence="stand_in")
    warning = ada.page.locator(".warning")
    for card, words in ("4S", "after 2 more"), ("6S", "after 1 more"):
        run_out_of_time(server, game)
        expect(warning).to_contain_text(words)
        play(bo, game, card)
    run_out_of_time(server, game)
    expect(warning).to_have_text("You were away, so a bot is playing for you.")
    ada.assert_usable()
    bo.page.goto(game.replace("/games", "/game"))
    expect(bo.page.locator(".seat .plate")).to_contain_text("stand-in")
    ada.follow("Games")
    ada.follow("A bot stands in")

    ada.press("Take my seat back")
    expect(warning).to_have_text(
        "You missed 3 turns. Make a move, or after 1 more a bot takes over."
    )
    assert ada.get(game)["autopilot"] == "off"


def test_after_a_move_the_most_urgent_other_game_is_one_tap_away(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    urgent = ada.deal(bo, turn_seconds=3600)
    ada.deal(bo)
    ada.sit_at(*SEATS, friends=[bo])
    ada.press("3 of clubs", "Play 3♣")
    expect(ada.button("Plan")).to_be_visible()
    ada.assert_usable()
    ada.follow("Next game (2)")
    expect(ada.prompt).to_have_text("Choose your face-up cards")
    assert ada.page.url.endswith(urgent.removeprefix("/games"))


def test_a_notice_stays_on_the_front_page_until_it_is_read(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo")
    game = ada.sit_at(*SEATS, friends=[bo])
    ada.page.goto("/")
    expect(ada.page.locator(".inbox")).to_be_visible()
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    ada.http.put("/me/away", json={"until": tomorrow.isoformat()}).raise_for_status()
    play(ada, game, "3C")
    notice = ada.page.get_by_role("link", name="Your move ended your holiday")
    expect(notice).to_have_attribute("href", game.replace("/games", "/game"))
    ada.assert_usable()
    ada.press("Got it")
    expect(notice).to_have_count(0)
