"""Compose's profile `https`: its command and its Caddyfile, with Caddy on loopback."""

import ssl
import subprocess

import httpx
import pytest

from tests.system.compose import project_of
from tests.system.deployments import CHECKOUT
from tests.system.process import Process, clean_environment, free_port, program, wait_for
from tests.system.streams import Stream
from tests.system.test_operating import BOT_WINS_NEXT, FIVE


class Caddy(Process):
    """It signs its own certificate, and leaves this machine's trust store alone."""

    def __init__(self, folder, service, upstream, port):
        program("caddy")
        plain = free_port()
        self.plain_url = f"http://localhost:{plain}"
        self.root = folder / "caddy/pki/authorities/local/root.crt"
        local = f"http_port {plain}\nhttps_port {port}\ndefault_bind 127.0.0.1\n"
        text = (CHECKOUT / "Caddyfile").read_text().replace("web:8000", upstream)
        file = folder / "Caddyfile"
        file.write_text(
            text.replace("admin off", f"admin off\n{local}local_certs\nskip_install_trust")
        )
        # Compose prints a literal dollar as two.
        words = (word.replace("$$", "$") for word in service["command"])
        command = [word.replace("/etc/caddy/Caddyfile", str(file)) for word in words]
        folders = {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        super().__init__(command, env=clean_environment(**service["environment"], **folders))

    def start(self):
        super().start()
        self.wait_to_say("certificate obtained successfully")
        self.trust = ssl.create_default_context(cafile=self.root)
        return self


def services_with(configure, line):
    return project_of(configure(line, COMPOSE_PROFILES="https"))["services"]


@pytest.fixture
def caddy(configure, embedded):
    """The one setting in `.env` is the public URL, typed with a slash at its end."""
    port = free_port()
    url = f"https://localhost:{port}"
    services = services_with(configure, f"SHITHEAD_PUBLIC_URL={url}/")
    given = services["web"]["environment"]
    embedded.env |= {name: given[name] for name in given if name.startswith("SHITHEAD_")}
    upstream = embedded.serve("--no-worker").url.removeprefix("http://")
    with Caddy(embedded.folder, services["caddy"], upstream, port) as proxy:
        embedded.url = url
        wait_for(lambda: answers(url, proxy.trust), "the certificate")
        yield proxy


def answers(url, trust):
    try:
        return httpx.get(f"{url}/healthz", verify=trust, trust_env=False).is_success
    except httpx.TransportError:
        return False


def test_a_game_is_streamed_over_http_2_and_no_log_holds_a_key(embedded, caddy):
    player = embedded.player(verify=caddy.trust, http2=True)
    game = player.create(bots=["easy"], position=BOT_WINS_NEXT)
    with Stream(player, game) as stream:
        assert next(stream).data["version"] == 0
        player.move(game, FIVE)
        assert next(stream).data["version"] == 1
    assert stream.response.http_version == "HTTP/2"
    assert "max-age" in stream.response.headers["Strict-Transport-Security"]
    assert player.create()["invite_url"].startswith(f"{embedded.url}/join/")

    plain = httpx.get(f"{caddy.plain_url}/join/SECRET", trust_env=False)
    assert (plain.status_code, plain.headers["Location"][:17]) == (308, "https://localhost")
    embedded.web.stop()
    referrer = {"Referer": f"{embedded.url}/join/SECRET"}
    with httpx.Client(verify=caddy.trust, trust_env=False, headers=referrer) as browser:
        assert browser.get(f"{embedded.url}/replay/1?key=SECRET").status_code == 502
    caddy.wait_to_say("connection refused")
    assert "SECRET" not in caddy.output + embedded.web.output


def test_without_the_profile_there_is_no_caddy_and_without_a_url_it_says_so(configure):
    assert "caddy" not in project_of(configure(""))["services"]
    service = services_with(configure, "")["caddy"]
    assert [port["published"] for port in service["ports"]] == ["80", "443"]
    command = [word.replace("$$", "$") for word in service["command"]]
    env = clean_environment(**service["environment"])
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert result.returncode != 0
    assert "SHITHEAD_PUBLIC_URL: Set it in .env" in result.stderr
