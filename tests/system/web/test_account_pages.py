"""The pages that mails link to, and the one for deleting an account."""

import json
import re
from contextlib import closing
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import expect

from tests.accounts.issuer import IOS, Issuer
from tests.system import migrated
from tests.system.deployments import Deployment
from tests.system.process import PATIENCE

PASSWORD, SITE, PHONE = "ten burns the pile", "http://cards.example", (360, 640)


@pytest.fixture(scope="module")
def acme():
    with closing(Issuer("acme")) as issuer:
        yield issuer


@pytest.fixture(scope="module")
def server(tmp_path_factory, acme):
    """It prints its mail, with links."""
    settings = {"SHITHEAD_PUBLIC_URL": SITE, "SHITHEAD_PRIVACY_URL": f"{SITE}/privacy"}
    settings |= {"SHITHEAD_PROXIES": "0", "SHITHEAD_EMAIL_URL": "console://"}
    web_url = f"{acme.url}/authorize?client_id=web"
    provider = {"issuer": acme.url, "client_ids": [IOS, "web"], "web_url": web_url}
    settings["SHITHEAD_OIDC_PROVIDERS"] = json.dumps({"acme": provider})
    with Deployment(tmp_path_factory.mktemp("accounts"), **settings) as deployment:
        yield migrated.copy_to(deployment).start()


class Account:
    """Someone who has registered in an app."""

    def __init__(self, server, http):
        self.server, self.http, self.username = server, http, uuid4().hex
        self.email = f"{self.username}@example.com"
        body = {"username": self.username, "password": PASSWORD, "email": self.email}
        token = http.post("/auth/register", json=body | {"name": "<b>Ada</b>"}).json()["token"]
        http.headers["Authorization"] = f"Bearer {token}"

    def link(self, page):
        """The path and key of the mail's link to this page."""
        user = self.http.get("/me").json()["id"].replace("-", "")
        return self.server.web.wait_to_say(rf"Link: {SITE}(/account/{page}#{user}\S+)\n")[1]

    def logs_in_with(self, password):
        body = {"username": self.username, "password": password}
        return self.http.post("/auth/login", json=body).is_success


@pytest.fixture
def ada(server):
    with httpx.Client(base_url=f"{server.url}/api/v1", timeout=PATIENCE, trust_env=False) as http:
        yield Account(server, http)


def sees(visitor, title):
    expect(visitor.page.locator("h1")).to_have_text(title)


def is_told(visitor, words):
    expect(visitor.page.locator("form [role=alert]", has_text=words)).to_be_visible()


def fill(visitor, **fields):
    for name, value in fields.items():
        visitor.page.locator(f"input[name={name}]").fill(value)


def test_a_link_confirms_the_address_however_often_it_is_opened(visitor, ada):
    reader, link = visitor(size=PHONE), ada.link("confirm")
    reader.page.goto(link[:-3])
    is_told(reader, "wrong or expired")
    reader.assert_usable()
    assert not ada.http.get("/me").json()["email_confirmed"]

    reader.page.goto(link)  # Only the key differs, so the browser does not load the page again.
    sees(reader, "Address confirmed")
    reader.page.reload()
    sees(reader, "Address confirmed")
    reader.assert_usable()
    assert ada.http.get("/me").json()["email_confirmed"]


def test_a_link_resets_the_password_once(visitor, ada):
    reader = visitor(size=PHONE)
    reader.page.goto("/account/reset")
    fill(reader, email=f" {ada.email} ")
    reader.assert_usable()
    reader.press("Send me a key")
    sees(reader, "Enter your key")

    reader.page.goto(link := ada.link("reset"))
    expect(reader.page.get_by_text(f"This is for the account {ada.username}.")).to_be_visible()
    expect(reader.page.locator("input[name=key]")).to_have_count(0)
    fill(reader, password=" a new password")
    reader.assert_usable()
    lost = reader.lose_answer("**/password/reset")
    reader.button("Set the password").dblclick()
    sees(reader, "Password changed")
    assert lost == [204]
    assert "#" not in reader.page.url
    assert ada.logs_in_with(" a new password")

    reader.page.goto(link)
    expect(reader.page.get_by_text("wrong, used or expired")).to_be_visible()
    expect(reader.page.locator("input[name=password]")).to_have_count(0)
    reader.press("Ask for a new key")
    sees(reader, "Reset your password")


@pytest.mark.parametrize("whole_link", [False, True])
def test_a_key_can_be_pasted_instead(visitor, ada, whole_link):
    ada.http.post("/auth/password/forgot", json={"email": ada.email})
    reader = visitor()
    reader.page.goto("/account/reset")
    reader.press("I have a key")
    link = SITE + ada.link("reset")
    fill(reader, key=f" {link if whole_link else link.partition('#')[2]} ")
    reader.page.keyboard.press("Enter")
    fill(reader, password="a new password")
    reader.page.keyboard.press("Enter")
    sees(reader, "Password changed")
    assert ada.logs_in_with("a new password")


def test_a_password_deletes_its_account_and_spares_the_browsers_guest(visitor, ada):
    guest = visitor("Bo", size=PHONE)
    guest.page.goto("/account/delete")
    fill(guest, username=ada.username, password="a wrong guess")
    guest.press("Log in")
    is_told(guest, "password is wrong")
    guest.assert_usable()

    fill(guest, password=PASSWORD)
    guest.press("Log in", "Keep the account")
    sees(guest, "Delete your Palace account")
    assert len(ada.http.get("/me/devices").json()["results"]) == 1

    fill(guest, username=ada.username, password=PASSWORD)
    guest.press("Log in")
    sees(guest, "Delete <b>Ada</b>?")
    guest.assert_usable()
    guest.press("Delete for good")
    sees(guest, "Account deleted")
    assert ada.http.get("/me").status_code == 401
    guest.page.reload()
    expect(guest.button("Continue as Bo")).to_be_visible()


def test_a_transfer_code_deletes_a_guest_even_if_the_answer_is_lost(visitor):
    app, reader = visitor("Bo"), visitor()
    reader.page.goto("/account/delete")
    fill(reader, code=app.post("/auth/transfer")["code"].lower())
    reader.press("Use the code")
    sees(reader, "Delete Bo?")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    reader.page.route(re.compile("/me$"), lose_the_answer, times=1)
    with reader.page.expect_event("requestfailed", lambda it: it.method == "DELETE"):
        reader.press("Delete for good")
    sees(reader, "Account deleted")
    assert app.http.get("/me").status_code == 401


def test_a_guest_in_the_browser_deletes_themselves(visitor):
    guest = visitor("Bo")
    guest.page.goto("/account/delete")
    guest.press("Continue as Bo", "Keep the account", "Continue as Bo", "Delete for good")
    sees(guest, "Account deleted")
    assert guest.http.get("/me").status_code == 401


def test_a_provider_deletes_its_account_and_makes_none(visitor, acme):
    app, reader = visitor(), visitor("Bo", size=PHONE)
    session = app.post("/auth/oidc", **acme.token("eve"))
    app.http.headers["Authorization"] = f"Bearer {session['token']}"
    reader.page.goto("/account/delete")
    for subject, words in (None, "Acme did not sign you in"), ("nobody", "No account here"):
        acme.in_browser = subject
        reader.press("Continue with Acme")
        expect(reader.page.get_by_role("alert").filter(has_text=words)).to_be_visible()
    reader.assert_usable()

    acme.in_browser = "eve"
    reader.press("Continue with Acme")
    sees(reader, f"Delete {session['user']['name']}?")
    assert "#" not in reader.page.url
    reader.press("Confirm with Acme", "Delete for good")
    sees(reader, "Account deleted")
    assert app.http.get("/me").status_code == 401
    assert reader.get("/me")["name"] == "Bo"


def test_a_provider_keeps_a_guest_and_is_their_proof_until_there_is_a_password(
    server, visitor, acme
):
    bo = visitor("Bo", size=PHONE)
    bo.page.goto("/account")
    acme.in_browser = None
    bo.press("Continue with Acme")
    expect(bo.banner).to_have_text("Acme did not sign you in.")
    acme.in_browser = "bo"
    bo.press("Continue with Acme")
    expect(bo.page.locator("#notice")).to_have_text("You are logged in as Bo.")

    bo.follow("Account")
    bo.press("Set password")
    bo.assert_usable()
    bo.answer("Continue with Acme")
    fill(bo, password=PASSWORD)
    bo.press("Save", "Unlink Acme")
    fill(bo, password=PASSWORD)
    bo.press("Unlink")
    expect(bo.page.get_by_role("dialog")).to_contain_text("7 days")
    server.execute("UPDATE accounts_user SET password_since = '2020-01-01 00:00:00'")
    fill(bo, password=PASSWORD)
    bo.press("Unlink", "Link Acme")
    fill(bo, password=PASSWORD)
    bo.press("Link")
    expect(bo.button("Unlink Acme")).to_be_visible()
    bo.assert_usable()
    assert visitor().post("/auth/oidc", **acme.token("bo"))["user"]["id"] == bo.id
