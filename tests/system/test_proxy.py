"""The server behind the nginx of docs/running/proxy.md, set up with the page's own words."""

import re
import ssl

import httpx
import pytest

from tests.system.deployments import CHECKOUT
from tests.system.process import Process, free_port, program, wait_for
from tests.system.services import certificate_in
from tests.system.streams import Stream
from tests.system.test_operating import BOT_WINS_NEXT, FIVE, succeeds

MANUAL = (CHECKOUT / "docs/running/proxy.md").read_text()
SITE = "https://cards.example.com"
BEHIND_A_PROXY = {"SHITHEAD_PUBLIC_URL": SITE, "SHITHEAD_PROXIES": "1"}


class Nginx(Process):
    """Its own two logs are on, as they are in Debian's nginx.conf."""

    def __init__(self, folder, upstream):
        tls, plain = (f"127.0.0.1:{free_port()}" for _ in range(2))
        self.url, self.plain_url, self.folder = f"https://{tls}", f"http://{plain}", folder
        self.trust = ssl.create_default_context(cafile=certificate_in(folder)[0])
        site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
        for theirs, ours in {
            "listen 443": f"listen {tls}",
            "listen 80": f"listen {plain}",
            "/etc/ssl/cards": folder,
            "/var/log/nginx": folder,
            "http://127.0.0.1:8000": upstream,
        }.items():
            site = site.replace(theirs, str(ours))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log error.log info;"
            "events {} http { access_log access.log;"
            + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
            + f"{site} }}"
        )
        super().__init__([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

    def start(self):
        super().start()
        wait_for((self.folder / "nginx.pid").exists, "nginx")
        return self

    @property
    def logs(self):
        return self.output + "".join(log.read_text() for log in self.folder.glob("*.log"))


@pytest.fixture
def nginx(embedded):
    embedded.env |= BEHIND_A_PROXY
    with Nginx(embedded.folder, embedded.serve("--no-worker").url) as proxy:
        embedded.url = proxy.url
        yield proxy


def test_the_deployment_check_is_clean_behind_a_proxy(production):
    production.env |= BEHIND_A_PROXY
    succeeds(production.run("manage", "check", "--deploy", "--fail-level", "WARNING"))


def test_events_come_at_once_and_everything_leads_to_the_public_url(embedded, nginx):
    player = embedded.player(verify=nginx.trust)
    game = player.create(bots=["easy"], position=BOT_WINS_NEXT)
    with Stream(player, game) as stream:
        assert next(stream).data["version"] == 0
        player.move(game, FIVE)
        assert next(stream).data["version"] == 1
    assert "max-age" in stream.response.headers["Strict-Transport-Security"]
    embedded.web.wait_to_say(rf"\[{stream.response.headers['X-Request-Id']}\]")

    assert player.call("GET", f"/games/{game['id']}/frames?limit=1")["next"].startswith(SITE)
    meta, health = (
        httpx.get(nginx.plain_url + path, trust_env=False) for path in ("/api/v1/meta", "/healthz")
    )
    assert (meta.status_code, meta.headers["Location"]) == (301, f"{SITE}/api/v1/meta")
    assert health.status_code == 200


def test_no_log_holds_a_key_or_a_code_even_while_the_server_is_down(embedded, nginx):
    referrer = {"Referer": f"{SITE}/join/SECRET"}
    with httpx.Client(verify=nginx.trust, trust_env=False, headers=referrer) as browser:
        assert browser.get(f"{nginx.url}/api/v1/invites/SECRET").status_code == 404
        too_large = browser.post(f"{nginx.url}/account/unsubscribe?key=SECRET", content=" " * 2**21)
        assert too_large.status_code == 413
        embedded.web.stop()
        for path in "/join/SECRET", "/replay/1?key=SECRET":
            assert browser.get(nginx.url + path).status_code == 502
        assert "SECRET" not in nginx.logs
        assert browser.get(f"{nginx.plain_url}/join/SECRET").status_code == 502
    nginx.stop()
    assert "SECRET" not in nginx.logs + embedded.web.output
    assert nginx.logs.count(" GET 502 ") == 3
