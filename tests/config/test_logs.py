import io
import logging
import re

import pytest

from config.lib import logs
from config.lib.http.views import MetaView


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(logs.Formatter())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


def test_a_request_has_one_line_under_the_id_that_its_caller_is_told(person, log):
    ada = person()
    game = ada.post("/games", {}).json()
    told = ada.get(f"/games/{game['id']}")["X-Request-Id"]
    [line] = [line for line in log().splitlines() if f"[{told}]" in line]
    assert re.search(rf"GET /api/v1/games/{{id}} 200 \d+ms id={game['id']}$", line)


def test_no_token_code_key_or_name_is_logged(person, log):
    ada = person("Lovelace")
    code = ada.post("/games", {}).json()["invite_code"]
    ada.get(f"/invites/{code}")
    ada.get(f"/invite/{code}?key=sesame")
    assert len(log().splitlines()) == 4
    assert not [word for word in (ada.token, code, "sesame", "Lovelace") if word in log()]


def test_a_crash_is_logged_without_the_secrets_that_it_quotes(person, log, monkeypatch):
    ada = person()
    quoted = f"['7S', 'XR'] {ada.token} ?key=sesame\nDETAIL: Key (invite_code)=(ABCDEF)"

    def crash(*_):
        raise RuntimeError(quoted)

    monkeypatch.setattr(MetaView, "get", crash)
    told = ada.get("/meta", may_crash=True)["X-Request-Id"]
    assert f"[{told}] A request crashed" in log()
    assert "RuntimeError" in log()
    assert not [word for word in ("7S", "XR", ada.token, "sesame", "ABCDEF") if word in log()]


def test_no_text_can_forge_a_line_or_steer_a_terminal(log):
    text = "Ada\n2027-01-05T09:30:00.000Z INFO forged\r\x1b[2J\u2028"
    logging.getLogger("games").error("Hello %s", text, exc_info=ValueError(text))
    first, *trace = log().splitlines()
    assert first.endswith(r"Ada\n2027-01-05T09:30:00.000Z INFO forged\r\x1b[2J\u2028")
    assert all(line.startswith("    ") and line.isprintable() for line in trace)


@pytest.mark.parametrize(
    ("proxies", "given", "kept"), [(1, "a" * 32, True), (0, "a" * 32, False), (1, "x" * 32, False)]
)
def test_only_a_proxy_may_choose_the_request_id(anonymous, settings, proxies, given, kept):
    settings.PROXIES = proxies
    told = anonymous.get("/meta", headers={"X-Request-Id": given})["X-Request-Id"]
    assert (told == given) == kept
