"""Which identity tokens are accepted, and how their keys are fetched."""

import base64
import time
from functools import partial

import pytest

from accounts import tasks
from accounts.models import UsedToken, User
from accounts.oidc import calls, keys, tokens
from config.lib.http.pools import Pool, pool_for
from tests.accounts.issuer import ANDROID, IOS, public_jwk
from tests.client import Client, refusal, together

DISCOVERY = "/.well-known/openid-configuration"
SECRET = b"published beside the other keys!"
P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551

pytestmark = pytest.mark.django_db


def sign_in(body):
    return Client().post("/auth/oidc", body)


@pytest.fixture
def ageing_keys(clock, monkeypatch):
    """Makes the keys' monotonic time follow the clock, since time-machine leaves it alone."""
    monkeypatch.setattr(keys, "monotonic", lambda: time.monotonic() + time.time())


@pytest.mark.parametrize(
    "claims",
    [
        {"aud": ANDROID},
        {"aud": IOS, "azp": "the app that asked, as at Google"},
        {"aud": [IOS]},
        {"aud": [IOS, "other"], "azp": IOS},
        {"age": -30},
        {"age": 3000},
    ],
    ids=str,
)
def test_a_good_token_is_accepted(apple, claims):
    assert sign_in(apple.token(**claims)).status_code == 200


def test_an_issuer_may_have_a_second_spelling(apple, monkeypatch):
    monkeypatch.setitem(tokens.OTHER_SPELLINGS, apple.url, ["short"])
    first, second = sign_in(apple.token()), sign_in(apple.token(iss="short"))
    assert first.json()["user"] == second.json()["user"]


def test_every_bad_token_gets_one_answer_and_makes_no_account(apple, provider):
    other = provider("other")
    apple.keys.append({"kty": "oct", "kid": "shared", "k": base64.b64encode(SECRET).decode()})
    used = apple.token("someone else")
    assert sign_in(used).status_code == 200
    bad = {
        "audience": apple.token(aud="another app"),
        "no audience": apple.token(aud=None),
        "made for another of its audiences": apple.token(aud=[IOS, "other"], azp="other"),
        "issuer": apple.token(iss="https://id.example"),
        "part of the issuer": apple.token(iss=apple.url[:-1]),
        "another provider's": other.token() | {"provider": "apple"},
        "nonce": apple.token() | {"nonce": "another"},
        "nonce not hashed": apple.token(nonce="n") | {"nonce": "n"},
        "no nonce": apple.token(nonce=None),
        "unknown key": apple.token(key="second"),
        "another key under a known id": apple.token(key="second", kid="first"),
        "no algorithm": apple.token(signing=(None, "none")),
        "a secret for a public key": apple.token(signing=(SECRET, "HS256")),
        "a published secret": apple.token(signing=(SECRET, "HS256"), kid="shared"),
        "not the key's algorithm": apple.token(key="ec", kid="first"),
        "just expired": apple.token(age=3601),
        "never expires": apple.token(exp=None),
        "expires past any date": apple.token(exp=10**30),
        "from the future": apple.token(age=-600),
        "no subject": apple.token(None),
        "empty subject": apple.token(""),
        "long subject": apple.token("s" * 256),
        "unstorable subject": apple.token("a\0b"),
        "replayed": used,
        "no token at all": used | {"id_token": "é.é.é"},
        "nested": used | {"id_token": base64.b64encode(b"[" * 5001).decode() + ".e30.e30"},
    }
    answers = {why: sign_in(body) for why, body in bad.items()}
    assert {why: answer.status_code for why, answer in answers.items()} == dict.fromkeys(bad, 401)
    assert len({answer.content for answer in answers.values()}) == 1
    assert User.objects.count() == 1


def test_a_used_token_is_refused_under_its_second_valid_signature(apple):
    apple.keys = [public_jwk("ec")]
    body = apple.token(key="ec")
    signed, _, signature = body["id_token"].rpartition(".")
    raw = base64.urlsafe_b64decode(signature + "==")
    mirrored = raw[:32] + (P256_ORDER - int.from_bytes(raw[32:])).to_bytes(32)
    twin = f"{signed}.{base64.urlsafe_b64encode(mirrored).decode().rstrip('=')}"
    assert sign_in(body | {"id_token": twin}).status_code == 200
    assert refusal(sign_in(body)) == "bad_credentials"


def test_a_token_sent_twice_at_once_works_once(apple, transactional_db):
    answers = together(*[partial(sign_in, apple.token())] * 3)
    assert sorted(answer.status_code for answer in answers) == [200, 401, 401]
    assert len(apple.sent_to("/keys")) == 1


def test_a_used_token_is_forgotten_only_once_it_has_expired(apple, clock):
    sign_in(body := apple.token())
    for minutes, remembered in [(59, 1), (62, 0)]:
        clock.after(minutes=minutes)
        tasks.forget_expired()
        assert (refusal(sign_in(body)), UsedToken.objects.count()) == (
            "bad_credentials",
            remembered,
        )


def test_an_unknown_provider_is_named(apple):
    assert refusal(sign_in(apple.token() | {"provider": "google"})) == "invalid /provider"
    assert sign_in(apple.token() | {"provider": " Apple "}).status_code == 200


def test_keys_are_kept_and_fetched_again_when_they_rotate(clock, ageing_keys, apple):
    sign_in(apple.token())
    sign_in(apple.token())
    assert len(apple.sent_to("/keys")) == 1
    apple.keys = [public_jwk("second")]
    assert sign_in(apple.token(key="second")).status_code == 200
    apple.keys = [public_jwk("first")]
    clock.passes(seconds=keys.FRESH_SECONDS)
    assert refusal(sign_in(apple.token(key="second"))) == "bad_credentials"


def test_made_up_key_ids_cause_few_fetches(clock, ageing_keys, apple):
    for number in range(10):
        assert refusal(sign_in(apple.token(kid=f"made up {number}"))) == "bad_credentials"
    assert len(apple.sent_to("/keys")) == keys.FETCHES_A_MINUTE
    apple.keys.append(public_jwk("second"))
    clock.passes(seconds=60)
    assert sign_in(apple.token(key="second")).status_code == 200


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        (DISCOVERY, (500, b"")),
        (DISCOVERY, (200, b"<html>")),
        (DISCOVERY, (200, {"issuer": "https://id.example"})),
        ("/keys", (302, b"")),
        ("/keys", (200, [])),
        ("/keys", (200, {"keys": []})),
        ("/keys", (200, {"keys": [7]})),
    ],
)
def test_a_broken_provider_gives_503_and_the_token_works_later(
    clock, ageing_keys, apple, path, answer
):
    apple.answers[path], body = answer, apple.token()
    assert refusal(sign_in(body)) == "unavailable"
    apple.answers.clear()
    clock.passes(seconds=keys.REST_SECONDS)
    assert sign_in(body).status_code == 200


def test_keys_are_not_fetched_in_the_clear_from_elsewhere(apple, provider):
    other = provider("other")
    apple.answers[DISCOVERY] = (200, {"issuer": apple.url, "jwks_uri": f"{other.url}/keys"})
    assert (refusal(sign_in(apple.token())), other.requests) == ("unavailable", [])


def test_a_provider_that_hangs_is_waited_for_once(apple, monkeypatch):
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 0.3)
    monkeypatch.setattr(keys, "REST_SECONDS", 600)
    apple.awake.clear()
    assert [refusal(sign_in(apple.token())) for _ in range(3)] == ["unavailable"] * 3
    assert len(apple.requests) <= 1


def test_old_keys_serve_for_a_day_while_the_provider_is_down(clock, ageing_keys, apple):
    sign_in(apple.token())
    apple.answers[DISCOVERY] = (503, b"")
    clock.passes(seconds=keys.FRESH_SECONDS)
    assert sign_in(apple.token()).status_code == 200
    clock.passes(seconds=keys.USABLE_SECONDS)
    assert refusal(sign_in(apple.token())) == "unavailable"


@pytest.mark.parametrize(
    "call",
    [
        "POST /auth/oidc",
        "POST /auth/transfer",
        "POST /auth/password/change",
        "PUT /me/email",
        "DELETE /me/email",
        "DELETE /me/identities/apple",
    ],
)
def test_no_call_waits_for_a_provider_in_a_thread_that_serves_moves(call):
    method, path = call.split()
    assert pool_for(method, f"/api/v1{path}") != Pool.WEB
