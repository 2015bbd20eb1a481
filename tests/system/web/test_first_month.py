"""The events of an operator's first month, each from start to end in browsers."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.system import migrated
from tests.system.deployments import Deployment
from tests.system.process import wait_for
from tests.system.web.desk import PASSWORD, Desk
from tests.system.web.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It is not shared, since an announcement and a new word reach everyone."""
    with Deployment(tmp_path_factory.mktemp("month"), DJANGO_SUPERUSER_PASSWORD=PASSWORD) as it:
        migrated.copy_to(it).start()
        assert it.run("manage", "createsuperuser", "--noinput", "--username=admin").returncode == 0
        yield it


@pytest.fixture(scope="module")
def desk(browser, server):
    with closing(Visitor(browser, server.url, None)) as operator:
        yield Desk(operator).log_in("admin")
        assert operator.faults == []


def notices_of(player):
    player.page.goto("/")
    return player.page.locator("section", has=player.page.get_by_role("heading", name="Notices"))


def try_name(player, name):
    player.page.goto("/account")
    player.press("Change name")
    dialog = player.page.get_by_role("dialog")
    dialog.get_by_role("textbox").fill(name)
    player.page.keyboard.press("Enter")
    return dialog


def report(player, button, reason):
    player.press(button)
    player.page.get_by_label("Reason for a report").fill(reason)
    player.answer("Send the report")
    expect(player.page.locator("#notice")).to_contain_text("you will hear back")


def register(player, username):
    player.post("/auth/register", username=username, password=PASSWORD)


def test_obscene_and_official_names_are_refused_and_a_stored_leader_is_renamed(
    visitor, desk, server
):
    leader = visitor("Leader")
    expect(try_name(leader, "sh1t l0rd")).to_contain_text("That word is not allowed here.")
    for name in "Admin", "Palace Support":
        expect(try_name(leader, name)).to_contain_text("looks like the name of a member of staff")

    register(leader, "leader")
    with closing(sqlite3.connect(server.data / "db.sqlite3", timeout=30)) as database, database:
        own = [leader.id.replace("-", "")]
        database.execute("UPDATE accounts_user SET name = 'Fuckface' WHERE id = ?", own)
        database.execute(
            "INSERT INTO games_rating (user_id, rule_set, mu, sigma, games, last_game_at, "
            "established) VALUES (?, 'classic', 60, 1, 50, datetime(), 1)",
            own,
        )

    def first():
        return leader.get("/leaderboards/classic")["results"][0]["name"]

    assert first() == "Fuckface"
    desk.page.goto("/admin/moderation/word/add/")
    desk.page.get_by_label("Text").fill("Smeghead")
    desk.page.get_by_role("button", name="Save", exact=True).click()
    expect(try_name(leader, "5meghead")).to_contain_text("That word is not allowed here.")
    wait_for(lambda: first() != "Fuckface", "the check of stored names", every=0.3)
    expect(notices_of(leader)).to_contain_text(f"Staff have changed your name to {first()}.")


def test_a_threat_is_reported_and_its_author_muted_and_renamed_for_good(visitor, desk):
    ada, bo = visitor("Ada"), visitor("Ada's Shadow")
    game = ada.deal(bo)
    for text in "I know <b>where</b> you live", "See you tonight":
        bo.post(f"{game}/messages", text=text)
    expect(ada.page.locator(".messages")).to_contain_text("See you tonight")
    report(ada, "Block or report Ada's Shadow", "He threatens me")

    desk.open_report("He threatens me")
    expect(desk.table("The messages")).to_contain_text("I know <b>where</b> you live")
    desk.do("Mute", "No threats.", days=3)
    desk.do("Rename", "Your name follows another player.", name="Bo")
    expect(desk.table("What staff have done").locator("tbody tr")).to_have_count(2)
    expect(notices_of(ada)).to_contain_text("have acted on it")

    expect(notices_of(bo)).to_contain_text("Your name follows another player.")
    expect(try_name(bo, "Ada's Shadow")).to_contain_text("Staff have locked your name.")
    bo.page.goto(game.replace("/games/", "/game/"))
    bo.page.get_by_label("Message", exact=True).fill("Hello?")
    bo.page.keyboard.press("Enter")
    expect(bo.page.get_by_text(re.compile("You are muted until .* No threats."))).to_be_visible()


def test_an_abusive_table_name_is_cleared_and_goes_with_a_deleted_host(visitor, desk):
    host, cy = visitor("Host"), visitor("Cy")
    table = host.post("/games", name="Cy is a cheat", public=True, players=3)
    register(cy, "cy")
    host.post(f"/games/{table['id']}/invitations", username="cy")
    cy.page.goto("/")
    expect(cy.page.get_by_text("Cy is a cheat").first).to_be_visible()
    cy.post("/reports", user=host.id, game=table["id"], reason="The name of this table")
    desk.open_report("Cy is a cheat")
    desk.do("Clear the table's name", "Leave other players alone.")
    expect(notices_of(cy)).to_contain_text("have acted on it")
    expect(cy.page.get_by_role("heading", name="Open tables")).to_be_visible()
    expect(cy.page.get_by_text("Cy is a cheat")).to_have_count(0)

    cy.post("/games/join", code=host.post("/games", name="Cy is a liar")["invite_code"])
    host.page.goto("/account/delete")
    host.press("Continue as Host", "Delete for good")
    expect(host.heading).to_have_text("Account deleted")
    assert [game["name"] for game in cy.get("/games")["results"]] == [None]


def test_a_suspended_player_is_out_at_once_gains_nothing_and_is_told_why(visitor, desk, device):
    rude, dee = visitor(f"Rude {device['size'][0]}", **device), visitor("Dee")
    game = rude.deal(dee, rated=True, name="Come and lose", pace_seconds=0)
    for player in rude, dee:
        player.post(f"{game}/moves", type="ready")
    played = set()
    while len(played) < 2:
        player = rude if rude.get(game)["my_turn"] else dee
        player.post(f"{game}/moves", **player.get(game)["legal_moves"][0])
        played.add(player)

    desk.find("Users", f"Rude {device['size'][0]}")
    desk.do("Suspend", "Abuse <i>again</i>.", days=7)
    expect(rude.heading).to_have_text("Your account is suspended")
    expect(rude.page.locator("main")).to_contain_text("Abuse <i>again</i>.")
    expect(rude.page.locator("main")).to_contain_text("You can play again from")
    rude.assert_usable()
    with rude.page.expect_download():
        rude.press("Download my data")

    view = dee.get(game)
    [seat] = [seat for seat in view["seats"] if seat["user"] == rude.id]
    assert (view["status"], view["void"], view["name"]) == ("finished", False, None)
    assert seat["rating_after"] < seat["rating_before"]
    desk.do("Lift the suspension", "We believe you.")
    expect(notices_of(rude)).to_contain_text("Your suspension is lifted.")


def test_a_stuck_game_is_found_by_its_player_extended_and_ended(visitor, desk):
    eve, slow = visitor("Evelyn"), visitor("Sloth")
    game = eve.deal(slow, turn_seconds=600)
    eve.post(f"{game}/moves", type="ready")
    before = eve.get(game)["deadline"]

    desk.find("Games", "evelyn")
    expect(desk.table("Waiting for")).to_contain_text("SlothThey are choosing their cards.")
    expect(desk.table("Waiting for")).to_contain_text(before[11:19])
    desk.do("Extend the clock", "Sloth is travelling.", hours=48)
    assert eve.get(game)["deadline"][:10] > before[:10]
    desk.do("End as void", "Sloth is not coming back.")
    expect(eve.hint).to_have_text("The staff ended this game, so it does not count.")


def test_a_lost_account_is_found_and_its_owner_let_back_in(visitor, desk):
    lost, new_phone = visitor("Fay"), visitor()
    lost.post("/auth/register", username="fay", password=PASSWORD, email="fay@example.com")
    desk.find("Users", "Fay@example.com")
    expect(desk.table("Devices")).to_contain_text("python-httpx")
    desk.do("Send a notice", "Welcome back.")
    desk.ask("Give a sign-in code", "You wrote to us from your address.")
    code = re.search(r"The code is (\S+)\.", desk.page.get_by_role("status").inner_text())[1]

    new_phone.page.goto("/account")
    new_phone.page.get_by_label("Code", exact=True).fill(code)
    new_phone.press("Use the code")
    expect(new_phone.page.locator("#notice")).to_have_text("You are logged in as Fay.")
    expect(notices_of(new_phone)).to_contain_text("Welcome back.")


def test_the_operator_appoints_a_moderator_reads_the_figures_and_announces(visitor, desk):
    gus, hal = visitor("Gus"), visitor("Hal")
    register(gus, "gus")
    desk.find("Users", gus.id)
    desk.page.get_by_label("Staff", exact=True).check()
    desk.page.get_by_label("Groups").select_option(label="Moderators")
    desk.page.get_by_role("button", name="Save", exact=True).click()
    expect(desk.page.locator(".messagelist")).to_contain_text("changed successfully")

    hal.post("/reports", user=visitor("Ivy").id, reason="She always wins")
    expect(notices_of(gus)).to_contain_text("A report is waiting")
    moderator = Desk(gus).log_in("gus")
    expect(gus.page.locator("#open_reports dd")).to_have_text("1")
    expect(gus.page.get_by_role("img", name="Games in a day")).to_be_visible()
    moderator.open_report("She always wins")
    moderator.do("Dismiss", "Winning is allowed.")
    expect(notices_of(hal)).to_contain_text("have taken no action")

    desk.page.goto("/admin/moderation/announcement/add/")
    desk.page.get_by_label("Text").fill("We restart at <b>ten</b>.")
    desk.page.get_by_role("button", name="Save", exact=True).click()
    expect(desk.page.locator(".messagelist")).to_contain_text("added successfully")
    hal.page.reload()
    expect(hal.page.locator("#announcement")).to_have_text("We restart at <b>ten</b>.")
    hal.assert_usable()
