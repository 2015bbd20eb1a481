"""The table as an app on a phone: notifications, the Home Screen, and no network."""

import json

import pytest
from playwright.sync_api import expect

from tests.system.process import wait_for
from tests.system.web.visitor import PHONE

# No browser here can reach its maker's push service, so it is handed a stand-in's subscription.
SUBSCRIPTION = """
const made = {toJSON: () => (%s), unsubscribe: async () => localStorage.removeItem("vapid")};
PushManager.prototype.getSubscription = async () => (localStorage.vapid ? made : null);
PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    localStorage.vapid = applicationServerKey;
    return made;
};
"""
SHOWN = """async () => (await registration.getNotifications()).map(it => [it.title, it.body])"""
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    const tap = new NotificationEvent("notificationclick", {notification});
    tap.waitUntil = (done) => done.catch(() => {});  // Only a real tap may bring a window forward.
    dispatchEvent(tap);
}"""
IPHONE = """
Object.defineProperty(navigator, "standalone", {value: false});
Object.defineProperty(navigator, "maxTouchPoints", {value: 5});
delete window.PushManager;
"""
INSTALLED = """
const ask = matchMedia;
matchMedia = (query) => ask(query.includes("standalone") ? "all" : query);
"""
SEATS = [{"hand": ["3C", "9C"]}, {"hand": ["4S", "KS"]}]


@pytest.fixture
def browser(whole_browser):
    """The headless shell shows no notification, and installs no app."""
    return whole_browser


def newcomer(visitor, push_service, name):
    person = visitor(
        name, size=PHONE, new_here=True, permissions=["notifications"], timezone_id="Europe/Oslo"
    )
    person.context.add_init_script(SUBSCRIPTION % json.dumps(push_service.subscribe(person.id)))
    return person


def worker_of(person):
    person.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    return person.context.service_workers[-1]


def hand_over(person, url, text):
    """Does what the browser does with a push once it has decrypted it."""
    tools, found = person.context.new_cdp_session(person.page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda it: found.extend(it["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_for(lambda: person.page.wait_for_timeout(20) or found, "the registration")
    push = {"origin": url, "registrationId": found[0]["registrationId"], "data": text}
    tools.send("ServiceWorker.deliverPushMessage", push)


def test_a_push_is_shown_and_opens_its_game(visitor, server, push_service):
    ada, bo = visitor("Ada"), newcomer(visitor, push_service, "Bo")
    table = ada.post("/games", name="Sundays", position={"seats": SEATS})
    bo.page.goto(table["invite_url"])
    bo.press("Take a seat")
    bo.page.get_by_label("Leave me in peace").uncheck()  # The test may run at night.
    bo.assert_usable()
    bo.press("Turn on")
    expect(bo.page.locator("#notice")).to_have_text("Notifications are on.")
    assert bo.page.evaluate("localStorage.vapid") == bo.get("/meta")["web_push_key"]
    assert bo.get("/me/preferences")["time_zone"] == "Europe/Oslo"

    bo.follow("Study")
    expect(bo.heading).to_have_text("Study")
    ada.post(f"/games/{table['id']}/moves", type="play", cards=["3C"], version=0)
    [push] = wait_for(lambda: [it for it in push_service.pushes if it.to == bo.id], "the push")
    worker = worker_of(bo)
    hand_over(bo, server.url, push.text)
    shown = wait_for(lambda: worker.evaluate(SHOWN), "the notification")
    assert shown == [["Sundays", "Ada has moved. It is your turn."]]
    expect(bo.page).to_have_title("(1) Study · Palace")

    worker.evaluate(TAP)
    expect(bo.prompt).to_have_text("Your turn")
    assert bo.page.url == f"{server.url}/game/{table['id']}"
    bo.press("4 of spades", "Play 4♠")
    expect(bo.page).to_have_title("Ada\N{RIGHT SINGLE QUOTATION MARK}s turn · Palace")


def test_the_offer_comes_once_and_the_account_page_has_the_rest(visitor, push_service):
    ada, bo = newcomer(visitor, push_service, "Ada"), visitor("Bo")
    offer = ada.page.get_by_role("form", name="This game takes days")
    ada.sit_at(*SEATS, friends=[bo])
    ada.page.get_by_label("Notify me when it is my turn").uncheck()
    ada.press("Turn on")
    expect(offer).to_have_count(0)
    assert ada.get("/me/preferences")["quiet_hours"] == 8
    with ada.page.expect_response("**/me/preferences"):
        ada.sit_at(*SEATS, friends=[bo])
    expect(ada.page).to_have_title("(2) Your turn · Palace")
    expect(offer).to_have_count(0)

    ada.follow("Account")
    ada.press("Turn on notifications", "Send a test")
    wait_for(lambda: (ada.id, "test") in push_service.take(), "the test")
    ada.press("Turn off")
    expect(ada.button("Turn on notifications")).to_be_visible()
    assert ada.get("/me/devices")["results"][0]["push"] is False


def test_an_iphone_is_shown_the_home_screen_step_and_the_guest_comes_along(visitor):
    safari, app = visitor("Ada", size=PHONE, new_here=True), visitor(size=PHONE)
    safari.context.add_init_script(IPHONE)
    safari.sit_at(*SEATS, friends=[visitor("Bo")], name="Sundays")
    safari.press("Turn on")
    expect(safari.heading).to_have_text("Add Palace to your Home Screen")
    safari.assert_usable()
    manifest = safari.page.locator("link[rel=manifest]").get_attribute("href")
    assert "start_url" not in safari.page.request.get(manifest).json()

    app.context.add_init_script(INSTALLED)
    for _ in range(2):  # It starts there each time.
        app.page.goto(safari.page.url)
        expect(app.page.locator(".inbox")).to_contain_text("Sundays")
    late = visitor(size=PHONE)
    late.context.add_init_script(INSTALLED)
    late.page.goto(safari.page.url)
    expect(late.banner).to_contain_text("Add a device")


def test_it_can_be_installed_says_when_it_is_offline_and_takes_a_new_release(visitor, embedded):
    ada = visitor("Ada", server=embedded.serve("--no-worker"), size=PHONE, new_here=True)
    ada.page.goto("/study")
    worker_of(ada)
    errors = ada.context.new_cdp_session(ada.page).send("Page.getInstallabilityErrors")
    assert {it["errorId"] for it in errors["installabilityErrors"]} <= {"in-incognito"}
    [first] = ada.page.evaluate("caches.keys()")

    embedded.web.kill()
    ada.page.reload()
    expect(ada.heading).to_have_text("You are offline")
    ada.assert_usable()

    release = embedded.folder / "release"
    release.mkdir()
    (release / "new.js").write_text("// A new release.")
    (release / "later.py").write_text(
        f"from config.settings import *\nSTATICFILES_DIRS = [{str(release)!r}]"
    )
    embedded.env |= {"DJANGO_SETTINGS_MODULE": "later", "PYTHONPATH": str(release)}
    embedded.serve("--no-worker")
    expect(ada.heading).to_have_text("Study")
    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_for(lambda: first not in ada.page.evaluate("caches.keys()"), "the old cache to go")
    assert len(ada.page.evaluate("caches.keys()")) == 1


def test_a_slow_table_plays_plain_cards_unless_a_player_would_rather_decide(visitor, device):
    ada, bo = visitor("Ada", **device), visitor("Bo", **device)
    ada.page.goto("/")
    ada.page.get_by_label("Friends").select_option("2")
    expect(ada.page.get_by_label("A few days")).to_be_checked()
    ada.press("Open the table")
    bo.page.goto(ada.page.get_by_label("Invite link").input_value())
    expect(bo.page.get_by_text("plain cards are played for everyone")).to_be_visible()
    bo.press("Take a seat", "Decide every move")
    expect(bo.page.locator(".plan")).to_have_text("You make every move.")
    expect(ada.page.locator(".plan")).to_have_text("Your plain cards are played for you.")
    bo.assert_usable()
