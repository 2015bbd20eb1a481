"""Whoever holds a signed-in phone, and nothing else, gets no lasting way in."""

import pytest

from accounts.actions import proof
from accounts.models import Identity, Transfer, User
from tests.accounts.conftest import PASSWORD
from tests.client import refusal
from tests.games.tables import ok

NEW = "new@example.com"


@pytest.fixture
def calls(provider):
    """Each call that needs proof, as a function of a device and that proof."""
    google = provider("google")

    def change_password(device, given):
        body = {"password": "a new password", "old": given.get("password")}
        return device.post("/auth/password/change", body | {"proof": given.get("proof")})

    return {
        "set address": lambda device, given: device.put("/me/email", {"email": NEW} | given),
        "clear address": lambda device, given: device.delete("/me/email", given),
        "transfer": lambda device, given: device.post("/auth/transfer", given),
        "link": lambda device, given: device.post("/auth/oidc", google.token("new") | given),
        "set password": change_password,
        "unlink": lambda device, given: device.delete("/me/identities/apple", given),
        "delete": lambda device, given: device.delete("/me", given),
    }


def ways_in():
    return [list(model.objects.order_by("pk").values()) for model in (User, Identity, Transfer)]


@pytest.mark.parametrize("owner", ["ada", "eve"])
def test_a_borrower_is_refused_everywhere(calls, ada, eve, apple, anonymous, owner):
    phone = {"ada": ada, "eve": eve}[owner]
    ok(ada.post("/auth/oidc", apple.token("ada") | {"password": PASSWORD}))
    ok(anonymous.post("/auth/oidc", apple.token("borrower")))
    ok(anonymous.post("/auth/oidc", used := apple.token(owner)))
    before = ways_in()
    for name, call in calls.items():
        for nothing in ({}, {"password": "", "proof": {}}, {"password": None, "proof": None}):
            assert refusal(call(phone, nothing)).startswith("invalid /"), name
        for wrong in (
            {"password": "a guess"},
            {"proof": apple.token("borrower")},
            {"proof": apple.token("nobody")},
            {"proof": apple.token(owner, age=601)},
            {"proof": used},
        ):
            assert refusal(call(phone, wrong)) == "bad_credentials", name
    assert ways_in() == before
    assert phone.get("/me").status_code == 200


def test_an_identity_cannot_prove_its_own_link(ada, apple):
    body = apple.token("borrower")
    assert refusal(ada.post("/auth/oidc", body | {"proof": body})) == "bad_credentials"


@pytest.mark.parametrize("kind", ["password", "proof"])
def test_the_owner_may_use_either_kind(calls, ada, apple, clock, kind):
    ok(ada.post("/auth/oidc", apple.token() | {"password": PASSWORD}))
    for name, call in calls.items():
        clock.after(days=7)
        password = "a new password" if name in ("unlink", "delete") else PASSWORD
        given = {kind: password if kind == "password" else apple.token()}
        if name == "delete" and kind == "proof":
            ok(ada.post("/auth/oidc", apple.token() | {"password": password}))
        assert call(ada, given).status_code < 300, name


def test_a_token_is_proof_once(eve, apple):
    given = {"proof": apple.token("eve")}
    ok(eve.post("/auth/transfer", given))
    assert refusal(eve.post("/auth/transfer", given)) == "bad_credentials"


def test_guesses_at_proof_share_the_limit_of_logins(calls, ada, rates):
    rates(wrong_passwords=2)
    codes = [refusal(call(ada, {"password": "a guess"})) for call in calls.values()]
    assert codes == ["bad_credentials"] * 2 + ["rate_limited"] * 5


def test_proof_overtaken_by_a_new_password_is_refused(ada, monkeypatch):
    lock = proof.lock_caller
    monkeypatch.setattr(
        proof,
        "lock_caller",
        lambda *args, **options: User.objects.update(password="new") and lock(*args, **options),
    )
    assert refusal(ada.post("/auth/transfer", {"password": PASSWORD})) == "bad_credentials"


def test_a_guest_needs_none(person):
    guest = person()
    assert ok(guest.put("/me/email", {"email": f" {NEW} "}))["email"] == NEW
    assert ok(guest.put("/me/name", {"name": " Zoë "}))["name"] == "Zoë"
    assert ok(guest.get("/me"))["email"] == NEW
    assert ok(guest.delete("/me/email"))["email"] is None
    assert refusal(guest.put("/me/name", {"name": None})) == "invalid /name"
    assert refusal(guest.put("/me/email", {"email": None})) == "invalid /email"
    assert guest.delete("/me").status_code == 204
