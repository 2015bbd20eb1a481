import json
import runpy
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
SMTP = {"EMAIL_URL": "smtp://mail.example.com"}
LOCAL = "Palace <palace@localhost>"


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
def test_the_sender_of_mail_defaults_to_the_public_domain(monkeypatch, given, sender, warned):
    for name, value in given.items():
        monkeypatch.setenv(f"SHITHEAD_{name}", value)
    loaded = runpy.run_path(CHECKOUT / "config" / "settings.py")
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
