import pytest

from accounts.actions import reset_keys
from accounts.actions.confirmation import ask_to_confirm
from accounts.models import User
from tests.accounts.conftest import ADA, PROOF
from tests.client import Client, refusal

OLD, NEW = "ada@example.com", "countess@example.com"


@pytest.fixture
def keys(keys):
    return lambda address: keys(address, "Confirm")


def confirm(key):
    return Client().post("/auth/email/confirm", {"key": key})


def is_confirmed(device):
    return device.get("/me").json()["email_confirmed"]


@pytest.mark.parametrize("how", ["register", "upgrade", "guest"])
def test_a_new_address_is_sent_a_key_that_confirms_it(keys, anonymous, person, how):
    device = anonymous if how == "register" else person()
    if how == "guest":
        device.put("/me/email", {"email": OLD})
    else:
        device = Client.signed_in(device.post("/auth/register", ADA | {"email": OLD}))
    [key] = keys(OLD)
    assert not is_confirmed(device)
    for _ in range(2):
        assert confirm(f" {key}\n").json() == device.get("/me").json()
    assert is_confirmed(device)


@pytest.mark.parametrize("new", [NEW, None])
def test_a_change_of_address_resets_it_and_kills_the_key(keys, ada, new):
    [key] = keys(OLD)
    confirm(key)
    assert ada.put("/me/email", {"email": "ada@Example.com"} | PROOF).json()["email_confirmed"]
    ada.put("/me/email", {"email": new} | PROOF) if new else ada.delete("/me/email", PROOF)
    assert refusal(confirm(key)) == "invalid /key"
    assert not is_confirmed(ada)


@pytest.mark.parametrize(("email", "confirmed"), [(None, True), (OLD, True), (NEW, False)])
def test_registering_keeps_only_the_same_address_confirmed(keys, person, email, confirmed):
    guest = person()
    guest.put("/me/email", {"email": OLD})
    confirm(*keys(OLD))
    guest.post("/auth/register", ADA | {"email": email})
    assert is_confirmed(guest) == confirmed


def test_every_bad_key_gets_one_answer(keys, ada, person, clock):
    [key] = keys(OLD)
    bo = person()
    bo.put("/me/email", {"email": OLD})
    reset_key = reset_keys.for_account(User.objects.get(pk=ada.id))
    bad = ["é", key + "x", key[:32], bo.id.replace("-", "") + key[32:], reset_key]
    answers = [confirm(one) for one in bad]
    clock.after(days=8)
    answers.append(confirm(key))
    assert refusal(answers[0]) == "invalid /key"
    assert len({answer.content for answer in answers}) == 1
    assert not User.objects.filter(email_confirmed=True).exists()


def test_asking_again_mails_only_an_unconfirmed_address(keys, ada):
    ask_to_confirm(User.objects.get())
    confirm(keys(OLD)[1])
    ask_to_confirm(User.objects.get())
    assert len(keys(OLD)) == 2


def test_a_mailbox_gets_few_keys_and_still_gets_its_resets(keys, anonymous, rates):
    rates(confirmations=2, mails=1)
    for name in ("a", "b", "c"):
        anonymous.post("/auth/register", ADA | {"username": name, "email": OLD})
    assert len(keys(OLD)) == 2
    assert anonymous.post("/auth/password/forgot", {"email": OLD}).status_code == 204
