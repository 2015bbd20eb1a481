"""The web build of clients/expo, at a phone's size."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.rule_sets import RULE_SETS
from tests.system.deployments import CHECKOUT
from tests.system.process import missing
from tests.system.web.visitor import PHONE
from tests.system.web.whole_game import SECONDS_A_GAME

BUILD = CHECKOUT / "clients/expo/dist"

# This runs in the page, so that a bot cannot move between the look and the tap.
PLAY = """async seconds => {
    const late = performance.now() + seconds * 1000;
    const find = (selector) => [...document.querySelectorAll(selector)];
    const named = (name) => find("button:enabled").findLast(it => name.test(it.textContent));
    for (let taps = 0; !named(/^Replay$/);) {
        if (performance.now() > late) throw new Error(`Stuck at ${document.body.innerText}`);
        const cards = find("[aria-label='Near seat'] button:not([aria-selected=true])");
        // Always playing the lowest card can go round in circles.
        const card = cards.at(taps % 7 ? 0 : -1);
        const picked = find("[aria-selected=true]").length > 0;
        const next = named(/^(Ready$|Choose$|Play .|Match |Cut in )/) ?? named(/^Play$/) ??
            (picked ? null : card) ?? named(/^(Pick up|Take a chance)/) ?? card;
        next?.click();
        taps += Boolean(next);
        await new Promise(done => setTimeout(done, next ? 0 : 10));
    }
}"""


@pytest.fixture
def phone(visitor, server):
    """A visitor who gets the app's files at the server's address, where the app looks for it."""
    if not BUILD.exists():
        missing("The starter app's build (npm run export, in clients/expo)")

    def serve(route):
        file = BUILD / route.request.url.removeprefix(f"{server.url}/")
        route.fulfill(path=file if file.is_file() else BUILD / "index.html")

    def arrive(name=None, **options):
        person = visitor(name, size=PHONE, **options)
        person.context.route(re.compile(f"^{re.escape(server.url)}/(?!api/)"), serve)
        return person

    return arrive


def status(person):
    return person.page.get_by_role("status")


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_whole_game_is_played_by_taps_and_replayed(phone, rule_set):
    ada = phone("Ada")
    table = {"bots": ["normal"], "bot_names": ["Bo"], "seed": 1, "pace_seconds": 0}
    game = ada.post("/games", rule_set=rule_set, **table)
    ada.page.goto("/")
    ada.page.get_by_role("button", name="Your turn").click()
    expect(ada.page.get_by_text("Practice game")).to_be_visible()

    ada.page.evaluate(PLAY, SECONDS_A_GAME)

    end = ada.get(f"/games/{game['id']}")
    assert (end["status"], end["seats"][end["you"]]["missed_turns"]) == ("finished", 0)
    expect(status(ada)).to_have_text("You lost" if end["loser"] == end["you"] else "You won!")
    assert ada.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    ada.press("Replay", "Next")
    expect(ada.page.get_by_text(f"Move 1 of {end['version']}")).to_be_visible()
    ada.press("End")
    expect(ada.page.get_by_text(re.compile(r"(You|Bo) lost\.$"))).to_be_visible()


def test_a_new_guest_invites_another_by_link_and_is_still_there_after_a_restart(phone):
    ada, bo = phone(), phone()
    ada.page.goto("/")
    ada.page.get_by_label("Your name").fill("<b>Ada</b>")
    ada.press("Start", "New game")
    for option in "royal", "friends":
        ada.page.get_by_role("radio", name=option).click()
    ada.press("Open the table")

    bo.page.goto(ada.page.get_by_text("/join/").inner_text())
    bo.press("Start")
    expect(bo.page.get_by_text("<b>Ada</b>'s table")).to_be_visible()
    bo.press("Join", "Ready")
    expect(status(ada)).to_have_text("Tap two cards to swap them")
    ada.press("Resign", "Yes, resign")
    expect(status(bo)).to_have_text("No result")

    ada.page.reload()
    expect(ada.page.get_by_role("button", name="No result")).to_contain_text("Royal")
    ada.press("Delete my account", "Yes, delete my account")
    expect(ada.page.get_by_label("Your name")).to_be_visible()


def test_an_animated_game_takes_a_target_and_a_flip(phone):
    ada, bo, cy = phone("Ada", motion=True), phone("Bo"), phone("Cy")
    seats = [{"hand": ["XR"], "face_down": ["AS"]}, {"hand": ["6S", "7S"]}, {"hand": ["8S", "9S"]}]
    game = ada.post("/games", rule_set="royal", position={"seats": seats, "pile": ["3D"]})
    for friend in bo, cy:
        friend.post("/games/join", code=game["invite_code"])
    path = f"/games/{game['id']}"
    ada.page.goto(f"/game/{game['id']}")

    ada.press("red joker", "Play", "Choose Bo")
    expect(ada.page.get_by_text("You took revenge on Bo.")).to_be_visible()
    while turn := ada.get(path)["turn"]:
        friend = [ada, bo, cy][turn]
        friend.post(f"{path}/moves", **friend.get(path)["legal_moves"][0])
    ada.press("Flip card 1")

    expect(ada.page.get_by_text("You flipped A♠")).to_be_visible()


def test_the_table_has_its_rulebook_and_says_why(phone):
    ada = phone("Ada")
    seats = [{"hand": ["8C", "9C"]}, {"hand": ["6S"]}]
    game = ada.post("/games", rule_set="pub", position={"seats": seats}, bots=["easy"])
    ada.page.goto(f"/game/{game['id']}")
    ada.press("8 of clubs", "Play")
    expect(ada.page.get_by_text("was skipped")).to_be_visible()

    ada.press("Rules")

    expect(ada.page.get_by_role("heading", name="Out of turn")).to_be_visible()
    expect(ada.page.get_by_text("Eights have the skip power")).to_have_count(2)
    ada.press("Back", "9 of clubs", "Play")
    expect(status(ada)).to_have_text("You won!")
