"""Every call is safe to send again: by its nature, or with an `Idempotency-Key`."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps

from accounts import tasks
from accounts.actions import receipts, reset_keys
from accounts.models import Receipt, User
from tests.accounts.conftest import ADA, PROOF, apple, provider  # noqa: F401 (They are fixtures.)
from tests.client import Client, document, refusal, together
from tests.clients.compatibility import operations
from tests.games.replays.records import fixture
from tests.games.tables import Table, ok
from tests.leagues.club import Club

# Sending one of these twice leaves all as sending it once, and is answered with a success.
BY_NATURE = """
    blockUser changePreferences checkResetKey clearPush comeBack confirmEmail describeRules goAway
    inviteUser joinGame kickPlayer makeMove markMessagesRead markNoticesRead quickMatch
    receiveAppleEvent rematch replaceSavedRuleSet saveRuleSet setName setPush shareGame solveMistake
    syncMe unblockUser unshareGame withdrawInvitation cancelLeague joinLeague kickEntrant
"""

NEW_PASSWORD = {"password": "two resets the pile"}
RULES = {"name": "Ours", "rule_set": "wild"}


def decline(it):
    ok(it.bob.post(f"{Table(it.bob).path}/invitations", {"username": "ada"}))
    [invitation] = ok(it.ada.get("/me/invitations"))["results"]
    return it.ada, "DELETE", f"/me/invitations/{invitation['id']}", None


def redeem(it):
    return (
        it.bob,
        "POST",
        "/auth/redeem",
        {"code": ok(it.ada.post("/auth/transfer", PROOF))["code"]},
    )


def reset(it):
    key = reset_keys.for_account(User.objects.get(pk=it.ada.id))
    return Client(), "POST", "/auth/password/reset", {"key": key} | NEW_PASSWORD


def push_to_itself(it):
    it.ada.put("/me/push", {"token": "ExponentPushToken[phone]"})
    return it.ada, "POST", "/me/push/test", None


def revoke(it):
    [device] = ok(it.ada.get("/me/devices"))["results"]
    return it.ada, "DELETE", f"/me/devices/{device['id']}", None


def unlink(it):
    it.clock.after(days=7)
    return it.ada, "DELETE", "/me/identities/apple", it.proof()


def created(response):
    return ok(response)["id"]


def bot_of(it):
    return f"/me/bots/{ok(it.ada.post('/me/bots', {'username': 'engine'}))['user']['id']}"


def league_of(it):
    return Club(it.clock, it.ada, it.bob).path


# Each gives a caller, a method, a path and a body.
KEYED = {
    "createGuest": lambda it: (Client(), "POST", "/auth/guest", None),
    "register": lambda it: (Client(), "POST", "/auth/register", ADA | {"username": "cy"}),
    "register a guest": lambda it: (it.bob, "POST", "/auth/register", ADA | {"username": "bob"}),
    "logIn": lambda it: (it.bob, "POST", "/auth/login", ADA),
    "signInWithProvider": lambda it: (it.bob, "POST", "/auth/oidc", it.apple.token("new")),
    "signInWithProvider again": lambda it: (it.ada, "POST", "/auth/oidc", it.apple.token()),
    "createTransfer": lambda it: (it.ada, "POST", "/auth/transfer", it.proof()),
    "redeemTransfer": redeem,
    "logOut": lambda it: (it.ada, "POST", "/auth/logout", None),
    "forgotPassword": lambda it: (
        it.bob,
        "POST",
        "/auth/password/forgot",
        {"email": "a@b.example"},
    ),
    "resetPassword": reset,
    "changePassword": lambda it: (
        it.ada,
        "POST",
        "/auth/password/change",
        {"old": ADA["password"]} | NEW_PASSWORD,
    ),
    "deleteMe": lambda it: (it.ada, "DELETE", "/me", PROOF),
    "setEmail": lambda it: (it.ada, "PUT", "/me/email", {"email": "a@b.example"} | it.proof()),
    "clearEmail": lambda it: (it.ada, "DELETE", "/me/email", it.proof()),
    "unlinkIdentity": unlink,
    "revokeDevice": revoke,
    "testPush": push_to_itself,
    "reportUser": lambda it: (it.ada, "POST", "/reports", {"user": it.bob.id, "reason": "Rude."}),
    "createGame": lambda it: (it.ada, "POST", "/games", None),
    "startGame": lambda it: (it.ada, "POST", f"{Table(it.ada).path}/start", {"fill_with": "easy"}),
    "leaveGame": lambda it: (
        it.bob,
        "POST",
        f"{Table(it.ada, it.bob, players=3).path}/leave",
        None,
    ),
    "declineInvitation": decline,
    "createLeague": lambda it: (it.ada, "POST", "/leagues", {"name": "Club"}),
    "startLeague": lambda it: (it.ada, "POST", f"{league_of(it)}/start", None),
    "leaveLeague": lambda it: (it.bob, "POST", f"{league_of(it)}/leave", None),
    "createBot": lambda it: (it.ada, "POST", "/me/bots", {"username": "engine"}),
    "replaceBotToken": lambda it: (it.ada, "POST", f"{bot_of(it)}/token", None),
    "deleteBot": lambda it: (it.ada, "DELETE", bot_of(it), None),
    "setAutopilot": lambda it: (it.ada, "PUT", f"{Table(it.ada).path}/autopilot", {"mode": "plan"}),
    "sendMessage": lambda it: (it.ada, "POST", f"{Table(it.ada).path}/messages", {"text": "Hi"}),
    "importGame": lambda it: (it.ada, "POST", "/replays", fixture()),
    "deleteImport": lambda it: (
        it.ada,
        "DELETE",
        f"/replays/{created(it.ada.post('/replays', fixture()))}",
        None,
    ),
    "deleteSavedRuleSet": lambda it: (
        it.ada,
        "DELETE",
        f"/me/rule-sets/{created(it.ada.post('/me/rule-sets', RULES))}",
        None,
    ),
}


@pytest.fixture
def call(request, anonymous, person, apple, clock):  # noqa: F811
    """The call that the test is about, always with the same key."""
    ada = Client.signed_in(anonymous.post("/auth/register", ADA | {"email": "ada@example.com"}))
    ok(ada.post("/auth/oidc", apple.token() | PROOF))
    scene = SimpleNamespace(ada=ada, bob=person(), apple=apple, clock=clock)
    scene.proof = lambda: {"proof": apple.token()}
    caller, *rest = KEYED[request.param](scene)
    headers = key()
    return lambda: caller.request(*rest, headers)


def key(text=None):
    return {"Idempotency-Key": text or str(uuid4())}


def everything_stored():
    return str([list(model._base_manager.order_by("pk").values()) for model in apps.get_models()])


def test_every_call_is_one_kind_or_the_other():
    takes_a_key = {
        operation["operationId"]: "Idempotency-Key" in str(operation.get("parameters"))
        for call, operation in operations(document()).items()
        if not call.startswith("GET")
    }
    assert {name for name, takes in takes_a_key.items() if not takes} == set(BY_NATURE.split())
    assert {name for name, takes in takes_a_key.items() if takes} == {k.split()[0] for k in KEYED}


@pytest.mark.parametrize("call", KEYED, indirect=True)
def test_a_retry_gets_the_same_answer_and_changes_nothing(call):
    first, stored = call(), everything_stored()
    retry = call()
    assert first.status_code < 300
    assert (retry.status_code, retry.content) == (first.status_code, first.content)
    assert (Receipt.objects.count(), everything_stored()) == (1, stored)


@pytest.mark.parametrize(
    "call", ["createGuest", "register", "redeemTransfer", "deleteMe", "createGame"], indirect=True
)
def test_copies_that_race_act_once(transactional_db, call):
    answers = together(call, call, call)
    assert answers[0].status_code < 300
    assert len({(answer.status_code, answer.content) for answer in answers}) == 1


def test_a_crash_before_the_commit_leaves_neither_the_effect_nor_the_receipt(
    anonymous, monkeypatch
):
    keep, headers = receipts.keep, key()
    with monkeypatch.context() as patch:
        patch.setattr(receipts, "keep", lambda subject: keep(subject) or 1 / 0)
        assert anonymous.post("/auth/guest", headers=headers, may_crash=True).status_code == 500
    ok(anonymous.post("/auth/guest", headers=headers))
    assert User.objects.count() == 1


def test_a_key_that_can_fetch_a_token_is_long_unstored_and_soon_dead(anonymous, clock):
    assert (
        refusal(anonymous.post("/auth/guest", headers=key("x" * 31))) == "invalid /Idempotency-Key"
    )
    headers = key()
    token = ok(anonymous.post("/auth/guest", headers=headers))["token"]
    assert not any(secret in everything_stored() for secret in (token, *headers.values()))
    clock.after(minutes=10)
    assert ok(anonymous.post("/auth/guest", headers=headers))["token"] != token
    clock.after(minutes=10)
    tasks.forget_expired()
    assert not Receipt.objects.exists()


def test_a_key_fetches_no_token_for_another_request_or_once_it_is_revoked(anonymous):
    headers = key()
    device = Client.signed_in(anonymous.post("/auth/register", ADA, headers=headers))
    guess = ADA | NEW_PASSWORD
    assert refusal(anonymous.post("/auth/register", guess, headers=headers)) == "key_reused"
    device.post("/auth/logout")
    assert refusal(anonymous.post("/auth/register", ADA, headers=headers)) == "key_reused"


def test_a_refused_call_does_not_use_its_key_up(person):
    guest, headers = person(), key()
    assert refusal(guest.post("/games", {"players": 1}, headers=headers)) == "invalid /players"
    ok(guest.post("/games", {"players": 2}, headers=headers))
