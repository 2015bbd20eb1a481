"""A league in the browser, and the guide to a bot of one's own."""

import re
import shlex
from uuid import uuid4

from playwright.sync_api import expect

from tests.system.bots.accounts import GUIDE, GUIDES_STRATEGY
from tests.system.process import Process
from tests.system.web.test_account import PASSWORD, is_refused, send
from tests.system.web.visitor import PHONE
from tests.system.web.whole_game import play_on


def test_a_league_is_opened_joined_followed_and_replayed(visitor):
    ada, bo, cy, dee = visitor(size=PHONE), visitor(), visitor("Cy"), visitor("Dee")
    ada.page.goto("/")
    ada.follow("Leagues")
    ada.page.get_by_label("Rounds").select_option("2")
    ada.page.get_by_label("I play too").uncheck()
    send(ada, "New league", "Open the league", name="Ada")
    is_refused(ada, "league", re.compile("."))
    ada.assert_usable()
    send(ada, "New league", "Open the league", league="<b>Club")
    expect(ada.heading).to_have_text("<b>Club")
    expect(ada.button("Start")).to_be_disabled()
    link = ada.page.get_by_label("Invite link").input_value()

    bo.page.goto(link)
    bo.page.get_by_label("Your name").fill("Bo")
    bo.press("Join the league")
    expect(bo.page.locator("tr[aria-current]")).to_contain_text("Bo")
    for other in cy, dee:
        league = other.post("/leagues/join", code=link.rpartition("/")[2])
    ada.press("Remove Dee")
    ada.answer("Remove")
    expect(ada.button("Remove Dee")).to_have_count(0)
    ada.press("Start")

    for number in 1, 2:
        expect(ada.page.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        game = cy.get(f"/leagues/{league['id']}")["tables"][-1]["game"]
        if number == 1:
            bo.page.get_by_role("link", name="Playing Play").click()
            expect(bo.prompt).to_have_text("Choose your face-up cards")
            bo.follow("The league’s standings")  # noqa: RUF001
            ada.follow("Watch")
            expect(ada.page.get_by_text("You are watching.")).to_be_visible()
            ada.follow("The league’s standings")  # noqa: RUF001
        cy.post(f"/games/{game}/moves", type="resign")
    expect(ada.page.get_by_role("main").get_by_role("status")).to_have_text("Finished")
    expect(ada.page.locator("tbody tr")).to_have_text(["1Bo220", "2Cy204"])
    ada.page.get_by_text("Round 1", exact=True).click()
    ada.assert_usable()
    ada.page.locator("details").get_by_role("link", name="Won by Bo").click()
    expect(ada.page.get_by_role("slider")).to_be_visible()


def test_the_guide_leads_to_a_bot_that_beats_easy_and_plays_its_author(visitor, server):
    arena, online = (shlex.split(it) for it in re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL))
    (server.folder / "mine.py").write_text(GUIDES_STRATEGY)
    report = server.run(*arena[arena.index("shithead") + 1 :], "--jobs", 1).stdout
    assert float(re.search(r"^mine.py +[\d.]+% \(([\d.]+)%", report, re.MULTILINE)[1]) > 80

    ada, username = visitor(size=PHONE), "engine"
    ada.page.goto("/account")
    send(ada, "Create an account", "Create the account", username=uuid4().hex, password=PASSWORD)
    expect(ada.page.locator("#notice")).not_to_be_empty()
    ada.page.goto("/account")
    send(ada, "New bot", "Make the bot", username=username)
    token = ada.page.get_by_role("dialog").get_by_label("Token", exact=True).input_value()
    ada.answer("Done")
    expect(ada.page.get_by_text(f"{username} (bot)")).to_be_visible()
    ada.assert_usable()

    command = [server.program, *online[online.index("shithead") + 1 : -1], server.url]
    env = server.env | {online[0].partition("=")[0]: token}
    with Process(command, env=env, cwd=server.folder) as bot:
        ada.page.goto("/")
        for name, value in ("friends", "1"), ("bots", "0"), ("clock", "120"):
            ada.page.locator(f"select[name={name}]").select_option(value)
        ada.press("Open the table")
        ada.page.get_by_label("By username").fill(username)
        ada.press("Invite")
        expect(ada.prompt).to_have_text("Choose your face-up cards")
        expect(ada.page.locator(".plate .name", has_text=username)).to_have_text(
            f"{username} (bot)"
        )
        play_on(ada)
        bot.wait_to_say(r"place \d of 2")
        assert "mine.py" not in bot.output
