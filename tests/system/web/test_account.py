"""/account. What needs mail or a provider is in test_account_pages.py."""

import json
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

from playwright.sync_api import expect

from tests.system.web.visitor import PHONE

PASSWORD = "ten burns the pile"


def send(visitor, form, button, **fields):
    """Fill in the form or the dialog of this name, and press its button."""
    found = visitor.page.locator(f"[aria-label='{form}']")
    for name, value in fields.items():
        found.locator(f"input[name={name}]").fill(value)
    visitor.activate(found.get_by_role("button", name=button))


def is_refused(visitor, name, words):
    field = visitor.page.locator(f"input[name={name}][aria-invalid]")
    expect(field).to_be_focused()
    expect(visitor.page.locator(".control", has=field).get_by_role("alert")).to_have_text(words)


def is_notified(visitor, words):
    expect(visitor.page.locator("#notice")).to_contain_text(words)


def register(visitor, **more):
    return visitor.post("/auth/register", username=uuid4().hex, password=PASSWORD, **more)["user"]


def test_a_guest_with_a_game_is_offered_an_account_and_keeps_the_game(visitor, device):
    ada, taken = visitor("Ada", **device), register(visitor())["username"]
    ada.page.goto("/")
    expect(ada.page.get_by_text("Your rating")).to_be_visible()
    expect(ada.page.locator(".offer")).to_have_count(0)
    game = ada.post("/games", players=2)
    ada.follow("Keep them with an account")
    expect(ada.heading).to_have_text("You are a guest")

    form = ("Create an account", "Create the account")
    send(ada, *form, username=taken, password="short")
    is_refused(ada, "password", "That is too short: use at least 8 characters.")
    ada.assert_usable()
    send(ada, *form, password=PASSWORD)
    is_refused(ada, "username", "Someone else has that username.")
    send(ada, *form, username=f" {taken.upper()}2 ", email=f"{taken[:6]}@example.com ")
    expect(ada.heading).to_have_text("Your account")
    ada.assert_usable()
    assert (ada.get("/me")["username"], ada.get("/me")["name"]) == (f"{taken}2", "Ada")
    assert [it["id"] for it in ada.get("/games")["results"]] == [game["id"]]


def test_an_invited_player_logs_in_and_comes_back_to_the_invitation(visitor, device):
    user, browser = register(visitor(), name="Bo"), visitor(**device)
    browser.page.goto(f"/join/{visitor('Ada').post('/games', players=2)['invite_code']}")
    browser.follow("Played before? Log in")
    send(browser, "Log in", "Log in", username=user["username"], password="a wrong guess")
    is_refused(browser, "password", "The username or the password is wrong.")
    browser.assert_usable()
    send(browser, "Log in", "Log in", password=PASSWORD)
    expect(browser.heading).to_have_text("Ada invites you to play")
    expect(browser.page.get_by_label("Your name")).to_have_value("Bo")

    browser.follow("Account")
    browser.press("Log out")
    expect(browser.button("Log in")).to_be_visible()
    expect(browser.banner).to_be_empty()


def test_the_name_the_address_and_the_password_change(visitor, device):
    ada = visitor("Ada", **device)
    username = register(ada)["username"]
    ada.page.goto("/account")
    ada.press("Change name")
    send(ada, "Change your name", "Save", name="<b>Ada</b>")
    expect(ada.page.locator(".settings bdi").first).to_have_text("<b>Ada</b>")

    ada.press("Add address")
    form = ("Your email address", "Save")
    send(ada, *form, email=f"{username}@example.com", password="a wrong guess")
    is_refused(ada, "password", "That is not your password.")
    ada.assert_usable()
    send(ada, *form, password=PASSWORD)
    is_notified(ada, "Your address is saved.")  # This server sends no mail.

    ada.press("Change password")
    send(ada, "Change your password", "Save", password="a new password", old="a wrong guess")
    is_refused(ada, "old", "That is not your password.")
    send(ada, "Change your password", "Save", old=PASSWORD)
    is_notified(ada, "Your password is saved.")

    ada.press("Remove address")
    send(ada, "Remove your address?", "Remove", password="a new password")
    expect(ada.button("Add address")).to_be_visible()
    assert ada.get("/me")["email"] is None


def test_a_code_lets_a_second_device_in_until_the_first_signs_it_out(visitor):
    first, second = visitor("Ada", size=PHONE), visitor(keyboard=True)
    first.page.goto("/account")
    first.press("Log out")
    expect(first.page.get_by_role("dialog")).to_contain_text("You will lose them for good.")
    first.answer("Go back")
    first.press("Add a device", "Get a code")
    code = first.page.locator(".code").inner_text()
    first.assert_usable()

    second.page.goto("/account?next=//elsewhere.invalid")
    form = ("Playing on another device?", "Use the code")
    send(second, *form, code="AAAAA-AAAAA")
    is_refused(second, "code", "This code is wrong, used or expired. Ask for a new one.")
    send(second, *form, code=code.lower())
    expect(second.page.get_by_label("Your name")).to_have_value("Ada")

    second.follow("Account")
    first.press("Done", "Sign out Chrome on Linux")
    first.answer("Sign out")
    expect(first.button("Sign out Chrome on Linux")).to_have_count(0)
    second.press("Add a device", "Get a code")
    expect(second.banner).to_contain_text("You were signed out")


def test_preferences_a_holiday_and_blocks_are_stored(visitor, device):
    ada = visitor("Ada", **device)
    ada.http.put(f"/me/blocks/{visitor('Bo').id}").raise_for_status()
    ada.http.patch("/me/preferences", json={"muted": "message"}).raise_for_status()
    clock = ada.context.new_cdp_session(ada.page)
    clock.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    ada.page.goto("/account")
    ada.page.get_by_label("Quiet hours").select_option("8 hours")
    ada.page.get_by_label("Plain cards too").check()
    send(ada, "Preferences", "Save", quiet_from="22:30")
    is_notified(ada, "Your preferences are saved.")
    assert ada.get("/me/preferences") == {
        **{"time_zone": "Asia/Tokyo", "quiet_from": "22:30", "quiet_hours": 8},
        **{"autopilot": "plan", "muted": "message", "turn_mail": False},
    }

    today = datetime.now(UTC).date()
    send(ada, "Holiday", "Start", until=str(date(today.year - 1, 1, 1)))
    is_refused(ada, "until", "Choose a later day.")
    send(ada, "Holiday", "Start", until=str(today + timedelta(days=8)))
    expect(ada.page.get_by_text("You are away until")).to_be_visible()
    assert ada.get("/me/away")["until"] == f"{today + timedelta(days=7)}T15:00:00Z"
    ada.assert_usable()

    ada.press("I am back", "Unblock Bo")
    expect(ada.button("I am back").or_(ada.button("Unblock Bo"))).to_have_count(0)
    assert (ada.get("/me/away")["until"], ada.get("/me/blocks")["results"]) == (None, [])


def test_the_data_is_downloaded_and_then_deleted(visitor):
    ada = visitor("Ada", size=PHONE)
    ada.page.goto("/account")
    with ada.page.expect_download() as download:
        ada.press("Download my data")
    assert json.loads(download.value.path().read_text())["user"]["name"] == "Ada"

    ada.press("Delete my account")
    ada.assert_usable()
    ada.answer("Delete for good")
    expect(ada.banner).to_have_text("Your account is deleted.")
    assert ada.http.get("/me").status_code == 401
