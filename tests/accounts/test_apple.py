"""Apple's tokens are revoked with the account, and Apple's notifications are heard."""

import json
from datetime import timedelta

import jwt
import pytest
from django.apps import apps

from accounts import tasks
from accounts.models import Revocation, User
from accounts.oidc import calls
from games.tasks.sweep import sweep
from tests.accounts.conftest import ADA, PROOF
from tests.accounts.issuer import IOS, private_key
from tests.client import Client, refusal
from tests.games.tables import ok


def sign_in(body, device=None):
    return Client.signed_in((device or Client()).post("/auth/oidc", body))


def delete(device, apple):
    assert device.delete("/me", {"proof": apple.token("eve")}).status_code == 204


def notify(apple, type, subject="eve", write=json.dumps, **claims):
    event = write({"type": type, "sub": subject, "event_time": 1611765847700})
    token = apple.token(None, events=event, nonce=None, exp=None, **claims)["id_token"]
    return Client().post("/auth/apple/notifications", {"payload": token})


@pytest.fixture
def revocable(transactional_db, clock, apple, settings):
    """The device of an account whose code from Apple waits for a worker."""
    key = private_key("ec of the team")
    settings.APPLE_KEY = {"private_key": key, "key_id": "KEY", "team_id": "TEAM"}
    return sign_in(apple.token("eve") | {"authorization_code": "eve"})


@pytest.mark.parametrize("how", ["delete", "delete at once", "unlink"])
def test_apples_token_is_revoked_when_the_identity_goes(revocable, apple, clock, how):
    if how != "delete at once":
        clock.after()
        assert apple.sent_to("/revoke") == []
    waited = timedelta(days=7 if how == "unlink" else 0)
    if how == "unlink":
        revocable.post("/auth/password/change", PROOF | {"proof": apple.token("eve")})
        clock.after(days=7)
        assert revocable.delete("/me/identities/apple", PROOF).status_code == 204
    else:
        delete(revocable, apple)
    clock.after()
    clock.after()

    [exchange], [revocation] = apple.sent_to("/token"), apple.sent_to("/revoke")
    for form in (exchange, revocation):
        secret, key = form.pop("client_secret"), private_key("ec of the team").public_key()
        expected = {"audience": apple.url, "issuer": "TEAM", "subject": IOS}
        jwt.decode(secret, key, ["ES256"], leeway=waited, **expected)
        assert (jwt.get_unverified_header(secret)["kid"], form.pop("client_id")) == ("KEY", IOS)
    assert exchange == {"grant_type": "authorization_code", "code": "eve"}
    assert revocation == {"token": "refresh-eve", "token_type_hint": "refresh_token"}
    stored = str([list(model._base_manager.values()) for model in apps.get_models()])
    assert "'eve'" not in stored
    assert "refresh-" not in stored


@pytest.mark.parametrize("fault", ["apple is down", "tasks are lost"])
def test_a_code_is_tried_for_as_long_as_it_lasts(revocable, apple, clock, fault):
    apple.answers["/token"] = (503, b"")
    for _ in range(4):
        sweep()
        if fault == "tasks are lost":
            clock.tasks.clear()
        clock.after(seconds=70)
    apple.answers.clear()
    clock.after(seconds=10)
    delete(revocable, apple)
    clock.after()
    assert [form["token"] for form in apple.sent_to("/revoke")] == ["refresh-eve"]


@pytest.mark.parametrize(("days", "tries"), [(1, 2), (31, 1)])
def test_deleting_does_not_need_apple_which_is_asked_again(revocable, apple, clock, days, tries):
    clock.after()
    apple.answers["/revoke"] = (503, b"")
    delete(revocable, apple)
    clock.after()
    assert (User.objects.count(), Revocation.objects.count()) == (0, 1)
    apple.answers.clear()
    clock.after(days=days)
    tasks.forget_expired()
    assert (len(apple.sent_to("/revoke")), Revocation.objects.count()) == (tries, 0)


def test_a_code_that_apple_refuses_leaves_the_sign_in_good(revocable, apple, clock, caplog):
    apple.answers["/token"] = (400, {"error": "invalid_grant"})
    clock.after()
    clock.after(minutes=1)
    assert (revocable.get("/me").status_code, len(apple.sent_to("/token"))) == (200, 1)
    assert "invalid_grant" in caplog.text


def test_apple_is_called_at_its_documented_paths_alone(
    transactional_db, apple, clock, monkeypatch, request
):
    paths = calls.KNOWN_PATHS["https://appleid.apple.com"]
    monkeypatch.setitem(calls.KNOWN_PATHS, apple.url, paths)
    device = request.getfixturevalue("revocable")
    clock.after()
    delete(device, apple)
    clock.after()
    assert [path for path, _ in apple.requests] == ["/auth/keys", "/auth/token", "/auth/revoke"]


@pytest.mark.parametrize("write", [json.dumps, dict])
def test_a_revoked_consent_signs_out_and_keeps_the_account(eve, apple, clock, write):
    clock.after(seconds=2)
    assert notify(apple, "consent-revoked", write=write).status_code == 200
    assert refusal(eve.get("/me")) == "not_authenticated"
    again = sign_in(apple.token("eve"))
    assert notify(apple, "consent-revoked", age=1).status_code == 200
    assert ok(again.get("/me"))["id"] == eve.id


@pytest.mark.parametrize("type", ["account-deleted", "account-delete"])
def test_a_deleted_apple_account_is_unlinked(ada, apple, clock, anonymous, type):
    sign_in(apple.token("ada") | PROOF, ada)
    clock.after(seconds=2)
    assert notify(apple, type, "ada").status_code == 200
    assert refusal(ada.get("/me")) == "not_authenticated"
    device = Client.signed_in(anonymous.post("/auth/login", ADA))
    assert ok(device.get("/me/identities"))["results"] == []


def test_whoever_has_no_other_way_in_plays_on_as_a_guest(eve, apple):
    assert notify(apple, "account-deleted").status_code == 200
    assert ok(eve.get("/me"))["guest"]
    assert ok(eve.post("/auth/register", ADA))["user"]["id"] == eve.id


@pytest.mark.parametrize("state", ["unconfirmed", "confirmed", "signed out"])
def test_no_device_is_given_up_for_an_address_that_may_be_mistyped(
    eve, apple, clock, keys, reset_key, state
):
    ok(eve.put("/me/email", {"email": "eve@example.com", "proof": apple.token("eve")}))
    if state == "confirmed":
        ok(eve.post("/auth/email/confirm", {"key": keys("eve@example.com", "Confirm")[0]}))
    elif state == "signed out":
        eve.post("/auth/logout")
    clock.after(seconds=2)
    assert notify(apple, "account-deleted").status_code == 200
    if state == "unconfirmed":
        assert ok(eve.get("/me"))["guest"]
    else:
        assert refusal(eve.get("/me")) == "not_authenticated"
        assert reset_key("eve@example.com")


def test_other_notifications_change_nothing(eve, apple, clock):
    clock.after(seconds=2)
    assert notify(apple, "email-disabled").status_code == 200
    assert notify(apple, "consent-revoked", "nobody").status_code == 200
    for forged in {"key": "another", "kid": "first"}, {"aud": "another.app"}, {"write": str}:
        assert refusal(notify(apple, "account-deleted", **forged)) == "bad_credentials"
    sign_in_token = {"payload": apple.token("eve")["id_token"]}
    assert refusal(eve.post("/auth/apple/notifications", sign_in_token)) == "bad_credentials"
    assert not ok(eve.get("/me"))["guest"]
