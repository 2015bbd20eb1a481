"""A person at a browser, with a way round it to the API for setting a scene."""

import httpx
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.system.process import PATIENCE


class Visitor:
    def __init__(self, browser, url, name, *, size=(1280, 800), motion=False):
        self.http = httpx.Client(base_url=f"{url}/api/v1", timeout=PATIENCE, trust_env=False)
        stored = []
        if name:
            token = self.post("/auth/guest", name=name)["token"]
            self.http.headers["Authorization"] = f"Bearer {token}"
            stored = [{"name": "palace.token", "value": token}]
        self.context = browser.new_context(
            base_url=url,
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="no-preference" if motion else "reduce",
            storage_state={"origins": [{"origin": url, "localStorage": stored}]},
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", self._note_errors)

    def _note_errors(self, message):
        """Breaches of the Content-Security-Policy arrive here. A failed request is no fault."""
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def close(self):
        self.context.close()
        self.http.close()

    def get(self, path, **query):
        return self.http.get(path, params=query).raise_for_status().json()

    def post(self, path, **body):
        response = self.http.post(path, json=body)
        assert response.is_success, response.text
        return response.json()

    def sit_at(self, *seats, friends=(), pile=(), draw=(), **table):
        """Open a practice game in seat 0. Friends take the next seats and slow bots the rest."""
        position = {"seats": seats, "pile": pile, "draw": draw}
        bots = ["normal"] * (len(seats) - 1 - len(friends))
        game = self.post("/games", position=position, bots=bots, **{"pace_seconds": 10} | table)
        for friend in friends:
            friend.post("/games/join", code=game["invite_code"])
        self.page.goto(f"/game/{game['id']}")
        expect(self.prompt).to_have_text("Your turn")
        return f"/games/{game['id']}"

    @property
    def prompt(self):
        return self.page.locator(".prompt strong")

    @property
    def last_move(self):
        return self.page.locator(".last-move")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def cards(self, where):
        found = self.page.locator(f"{where} .card[data-card]")
        return found.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def tab_to(self, control):
        expect(control).to_be_visible()
        for _ in range(40):
            if control.evaluate("it => it === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {control}")

    def assert_usable(self):
        """Nothing sticks out sideways, and axe has no complaint at all."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        report = Axe().run(self.page)
        assert report.violations_count == 0, report.generate_report()
