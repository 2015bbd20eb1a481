import uuid

import pytest

GAME = uuid.UUID(int=1)


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/join/K7MQ2XWD", f"/game/{GAME}", f"/replay/{GAME}?key=k"),
        *("/account/confirm", "/account/reset", "/account/delete"),
    ],
)
def test_every_link_lands_on_the_page_under_a_strict_policy(client, path):
    response = client.get(path)

    policy = dict(rule.split(" ", 1) for rule in response["Content-Security-Policy"].split("; "))
    assert b"<title>Palace</title>" in response.content
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy.pop("trusted-types") == "service-worker"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert response["Referrer-Policy"] == "same-origin"  # A link's key goes nowhere else.


BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
MIXED = "5d0c7be1-a94f-4e2c-8b36-f0a17d92c4e8"


@pytest.mark.parametrize(
    ("pasted", "mended"),
    [
        ("/join/K7MQ2XWD/", "/join/k7mq2xwd"),
        ("/JOIN/K7MQ2XWD?utm_source=x", "/join/k7mq2xwd?utm_source=x"),
        (f"/game/{MIXED.upper()}", f"/game/{MIXED}"),
        (f"/game/{MIXED}).", f"/game/{MIXED}"),
        (f"/replay/{MIXED}/?key=K", f"/replay/{MIXED}?key=K"),
        ("/account/reset/", "/account/reset"),
    ],
)
def test_a_pasted_link_is_mended(client, pasted, mended):
    assert client.get(pasted)["Location"] == mended


@pytest.mark.parametrize("path", ["/nowhere", "/game/5d0c7be1", "/join/", "/static/x", "/%2Fa.b/"])
def test_a_browser_gets_the_page_for_an_unknown_address_and_a_program_json(client, path):
    response = client.get(path, headers=BROWSER)
    assert (response.status_code, response["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert client.get(path).json()["code"] == "not_found"


def test_the_api_answers_json_whatever_is_accepted(client):
    assert client.get("/api/v1/nowhere", headers=BROWSER).json()["code"] == "not_found"
