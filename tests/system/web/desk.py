"""A member of staff at the admin, in a browser."""

import base64

from django_otp.oath import totp
from playwright.sync_api import expect

PASSWORD = "a long password"


class Desk:
    def __init__(self, visitor):
        self.page = visitor.page

    def log_in(self, username):
        """For the first time, so the page gives the key of their second factor."""
        self.page.goto("/admin/")
        self.page.get_by_label("Username").fill(username)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_role("button", name="Log in").click()
        expect(self.page.get_by_role("img", name="QR code")).to_be_visible()
        key = base64.b32decode(self.page.locator("#key").inner_text())
        self.page.get_by_label("Code from").fill(f"{totp(key):06}")
        self.page.get_by_role("button", name="Verify").click()
        expect(self.page.locator("#open_reports")).to_be_visible()
        return self

    def open(self, section):
        self.page.goto("/admin/")
        self.page.get_by_role("rowheader").get_by_role("link", name=section, exact=True).click()

    def find(self, section, term):
        self.open(section)
        self.page.locator("#searchbar").fill(term)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        self.page.locator("#result_list tbody th a").click()

    def open_report(self, about):
        self.page.goto("/admin/")
        self.page.get_by_role("link", name="Open reports").click()
        self.page.get_by_role("row").filter(has_text=about).get_by_role("link").click()

    def ask(self, button, reason, **fields):
        self.page.get_by_role("link", name=button, exact=True).click()
        for name, value in {"reason": reason, **fields}.items():
            self.page.locator(f"[name={name}]").fill(str(value))
        self.page.get_by_role("button", name=button).click()

    def do(self, button, reason, **fields):
        self.ask(button, reason, **fields)
        expect(self.page.locator(".messagelist")).to_contain_text("Done")

    def table(self, caption):
        return self.page.get_by_role("table", name=caption)
