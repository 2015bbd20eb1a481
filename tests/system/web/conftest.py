import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.games.notify.services import PushService
from tests.system import kernel, migrated
from tests.system.deployments import Deployment
from tests.system.process import PATIENCE, missing
from tests.system.web.visitor import DESKTOP, PHONE, Visitor

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="package")
def server(tmp_path_factory, push_service):
    folder = tmp_path_factory.mktemp("web")
    with Deployment(folder, SHITHEAD_WEB_PUSH_HOSTS=push_service.host) as deployment:
        kernel.copy_to(deployment)
        yield migrated.copy_to(deployment).start()


# Not for the session: Django refuses queries while Playwright's event loop runs.
@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def whole_browser(playwright):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or missing("Chromium")
    return playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="package")
def browser(request, playwright):
    """Chromium's headless shell draws no window around a page, which saves a second a visitor."""
    if shell := shutil.which("chromium-headless-shell"):
        return playwright.chromium.launch(executable_path=shell, args=FLAGS)
    return request.getfixturevalue("whole_browser")


@pytest.fixture
def visitor(browser, server):
    """`visitor()` is a new browser profile, and `visitor("Ada")` one that is signed in."""
    visitors = []

    def arrive(name=None, *, browser=browser, server=server, **options):
        visitors.append(Visitor(browser, server.url, name, **options))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.close()
    assert [fault for each in visitors for fault in each.faults] == []


@pytest.fixture(params=["phone", "desktop by keyboard"])
def device(request):
    """Options for `visitor`. A test that takes this runs on both devices."""
    return {"size": PHONE} if request.param == "phone" else {"size": DESKTOP, "keyboard": True}


@pytest.fixture
def finished(visitor, device):
    """Ada plays her king, and Bo wins. Keeping it and playing the ten would have won for her."""
    ada, bo = visitor("Ada", **device), visitor("Bo")
    seats = {"hand": ["TC", "KC"]}, {"face_down": ["AS"]}
    game = ada.sit_at(*seats, friends=[bo], pile=["5D"], rules={"voluntary_pick_up": False})
    ada.press("king of clubs", "Play K♣")
    expect(ada.last_move).to_have_text("You played K♣.")
    bo.post(f"{game}/moves", type="flip", slot=0, version=1)
    ada.page.get_by_role("link", name="Replay").click()
    expect(ada.page.get_by_role("slider")).to_be_visible()
    return ada, game
