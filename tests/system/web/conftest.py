import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.system import kernel
from tests.system.deployments import Deployment
from tests.system.process import PATIENCE, missing
from tests.system.web.visitor import Visitor

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("web")) as deployment:
        kernel.copy_to(deployment)
        yield deployment.start()


# Not for the session: Django refuses queries while Playwright's event loop runs.
@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or missing("Chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visitor(browser, server):
    """`visitor()` is a new browser profile, and `visitor("Ada")` one that is signed in."""
    visitors = []

    def arrive(name=None, **options):
        visitors.append(Visitor(browser, server.url, name, **options))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.close()
    assert [fault for each in visitors for fault in each.faults] == []
