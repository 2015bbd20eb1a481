import json
import runpy
from pathlib import Path

import pytest

from config.lib.errors import CannotStart

CHECKOUT = Path(__file__).parents[2]
SMTP = {"EMAIL_URL": "smtp://mail.example.com"}
LOCAL = "Palace <palace@localhost>"


@pytest.fixture
def load(monkeypatch):
    def run(**given):
        for name, value in given.items():
            monkeypatch.setenv(f"SHITHEAD_{name}", value)
        return runpy.run_path(CHECKOUT / "config" / "settings.py")

    return run


@pytest.mark.parametrize("proxies", [{}, {"PROXIES": ""}])
def test_an_https_address_needs_the_number_of_proxies(load, proxies):
    with pytest.raises(CannotStart, match=r"https.*Set SHITHEAD_PROXIES"):
        load(PUBLIC_URL="HTTPS://cards.example", **proxies)


def test_a_server_that_ends_tls_itself_can_trust_no_proxy(load):
    loaded = load(PUBLIC_URL="https://cards.example", PROXIES="0")
    assert (loaded["PROXIES"], loaded["SECURE_PROXY_SSL_HEADER"]) == (0, None)


def test_a_plain_address_needs_no_proxy(load):
    assert load(PUBLIC_URL="http://cards.example")["PROXIES"] == 0


@pytest.mark.parametrize(
    ("given", "sender", "warned"),
    [
        ({}, LOCAL, False),
        (SMTP, LOCAL, True),
        (
            SMTP | {"PUBLIC_URL": "https://Cards.example:8443"},
            "Palace <palace@cards.example>",
            False,
        ),
        (SMTP | {"PUBLIC_URL": "http://localhost:8000"}, LOCAL, True),
        (SMTP | {"PUBLIC_URL": "http://192.0.2.10"}, LOCAL, True),
        (SMTP | {"PUBLIC_URL": "http://[2001:db8::a]"}, LOCAL, True),
        (SMTP | {"EMAIL_FROM": "a@b.example"}, "a@b.example", False),
        ({"EMAIL_FROM": "a@b.example", "PUBLIC_URL": "https://c.example"}, "a@b.example", False),
    ],
)
def test_the_sender_of_mail_defaults_to_the_public_domain(load, given, sender, warned):
    loaded = load(PROXIES="1", **given)
    assert (loaded["DEFAULT_FROM_EMAIL"], loaded["MAIL_LACKS_SENDER"]) == (sender, warned)


def test_a_page_of_another_origin_can_read_the_headers_of_the_api(client, settings):
    settings.CORS_ALLOW_ALL_ORIGINS = True
    schema = json.loads((CHECKOUT / "docs" / "openapi.json").read_text())
    documented = {
        header
        for path in schema["paths"].values()
        for operation in path.values()
        for response in operation["responses"].values()
        for header in response.get("headers", ())
    }
    response = client.get("/api/v1/me", headers={"Origin": "https://app.example"})
    exposed = set(response["Access-Control-Expose-Headers"].split(", "))
    assert documented
    assert exposed >= documented | {"Location", "Content-Disposition", "WWW-Authenticate"}


@pytest.mark.parametrize(("url", "backend"), [("", "dummy"), ("console://", "console")])
def test_mail_is_printed_only_on_request(load, url, backend):
    loaded = load(EMAIL_URL=url)
    assert (loaded["MAIL_IS_ON"], loaded["EMAIL_BACKEND"].split(".")[-2]) == (bool(url), backend)
