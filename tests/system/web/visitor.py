"""A person at a browser, with a way round it to the API for setting a scene."""

from functools import cached_property, partial

import httpx
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.system.process import PATIENCE

PHONE, DESKTOP = (360, 740), (1280, 800)
TIPS_OFF = {"name": "palace.tips", "value": '"off"'}

# The key that brings the focus nearer to a control, or null once it is there.
KEY_TOWARDS = """it => {
    const focused = document.activeElement;
    if (it === focused) return null;
    const cards = it.closest("[role=toolbar]");
    if (cards?.contains(focused)) return "ArrowRight";
    const before = focused.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_PRECEDING;
    return before ? "Shift+Tab" : "Tab";
}"""

COMPLAINTS = """async rules => {
    const options = {resultTypes: ["violations"], preload: false, runOnly: rules ?? undefined};
    const {violations} = await axe.run(options);
    return violations.flatMap(({nodes}) => nodes.map(it => `${it.html}: ${it.failureSummary}`));
}"""


class Visitor:
    """With `keyboard`, they press everything by Tab and Enter.

    Unless they are `new_here`, they have turned notifications and tips down, and have no service
    worker, which would keep requests from a test's routes.
    """

    def __init__(
        self,
        browser,
        url,
        name,
        *,
        size=DESKTOP,
        motion=False,
        keyboard=False,
        new_here=False,
        **context,
    ):
        self.keyboard = keyboard
        self.http = httpx.Client(base_url=f"{url}/api/v1", timeout=PATIENCE, trust_env=False)
        stored = [] if new_here else [{"name": "palace.offered", "value": "true"}, TIPS_OFF]
        if name:
            guest = self.post("/auth/guest", name=name)
            self.id, token = guest["user"]["id"], guest["token"]
            self.http.headers["Authorization"] = f"Bearer {token}"
            stored.append({"name": "palace.token", "value": token})
        self.faults = []
        self._new_context = partial(
            browser.new_context,
            base_url=url,
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="no-preference" if motion else "reduce",
            color_scheme="dark",
            service_workers="allow" if new_here else "block",
            **context,
            storage_state={"origins": [{"origin": url, "localStorage": stored}]},
        )

    # These open on first use, so that someone who only calls the API costs no browser.
    @cached_property
    def context(self):
        context = self._new_context()
        context.set_default_timeout(PATIENCE * 1000)
        return context

    @cached_property
    def page(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._note_errors)
        return page

    def _note_errors(self, message):
        """Breaches of the Content-Security-Policy arrive here. A failed request is no fault."""
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def close(self):
        if "context" in vars(self):
            self.context.close()
        self.http.close()

    def get(self, path, **query):
        return self.http.get(path, params=query).raise_for_status().json()

    def post(self, path, **body):
        response = self.http.post(path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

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

    def deal(self, *friends, **terms):
        """Open an ordinary game with these friends, and its page."""
        table = self.post("/games", **{"players": 1 + len(friends)} | terms)
        for friend in friends:
            friend.post("/games/join", code=table["invite_code"])
        self.page.goto(f"/game/{table['id']}")
        expect(self.prompt).to_have_text("Choose your face-up cards")
        return f"/games/{table['id']}"

    @property
    def banner(self):
        return self.page.locator("#banner")

    @property
    def prompt(self):
        return self.page.locator(".prompt strong")

    @property
    def last_move(self):
        return self.page.locator(".last-move")

    @property
    def hint(self):
        return self.page.locator(".prompt span")

    @property
    def heading(self):
        return self.page.locator("h1")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.activate(self.button(name))

    def follow(self, name):
        self.activate(self.page.get_by_role("link", name=name))

    def answer(self, name):
        """Press a button of the question that is open."""
        self.activate(self.page.get_by_role("dialog").get_by_role("button", name=name))

    def activate(self, control):
        if not self.keyboard:
            return control.click()
        expect(control).to_be_enabled()
        self.tab_to(control)
        return self.page.keyboard.press("Enter")

    def cards(self, where):
        found = self.page.locator(f"{where} .card[data-card]")
        return found.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def tab_to(self, control):
        expect(control).to_be_visible()
        for _ in range(100):
            if not (key := control.evaluate(KEY_TOWARDS)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reached {control}")

    def lose_answer(self, url):
        """The next call that is not a GET takes effect, but its answer does not arrive."""
        lost = []

        def lose(route):
            if lost or route.request.method == "GET":
                return route.continue_()
            lost.append(route.fetch().status)
            return route.abort()

        self.page.route(url, lose)
        return lost

    def assert_usable(self):
        """Nothing sticks out sideways, and axe has no complaint, in the dark theme or the light."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(AXE_SCRIPT)
        # Only colours differ between the themes.
        for scheme, rules in (("light", ["color-contrast"]), ("dark", None)):
            self.page.emulate_media(color_scheme=scheme)
            assert self.page.evaluate(COMPLAINTS, rules) == [], scheme
