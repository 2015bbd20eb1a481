"""A change of address needs proof, and the old address is mailed a key that undoes it."""

import re
from smtplib import SMTPRecipientsRefused

import pytest
from django.apps import apps
from django.core.mail.backends.locmem import EmailBackend

from accounts import tasks
from accounts.actions import users
from tests.accounts.conftest import ADA, PROOF, reset
from tests.client import Client, refusal
from tests.games.tables import ok

OLD, NEW = "ada@example.com", "borrower@example.com"


@pytest.fixture
def undo_keys(keys):
    return lambda address: keys(address, "changed")


def change(device, address, proof=PROOF):
    if address:
        assert ok(device.put("/me/email", {"email": address} | proof))["email"] == address
    else:
        assert ok(device.delete("/me/email", proof))["email"] is None


def address_of(device):
    return ok(device.get("/me"))["email"]


def change_password(device):
    body = {"old": ADA["password"], "password": "a third password"}
    assert device.post("/auth/password/change", body).status_code == 204


def sign_out(device, by):
    [own] = [one for one in ok(device.get("/me/devices"))["results"] if one["current"]]
    assert by.delete(f"/me/devices/{own['id']}").status_code == 204


def test_no_route_changes_it_without_proof(ada):
    assert refusal(ada.patch("/me", {"email": NEW})) == "method_not_allowed"
    assert address_of(ada) == OLD


def test_what_other_devices_do_leaves_it_changed(ada, tablet):
    change(ada, NEW)
    sign_out(ada, by=tablet)
    change_password(tablet)
    assert address_of(tablet) == NEW


def test_only_the_new_address_can_ask_for_a_reset(ada, keys, reset_key):
    earlier = reset_key(OLD)
    change(ada, NEW)
    assert refusal(reset(ada, earlier)) == "invalid /key"
    assert reset_key(OLD) is None
    assert reset(ada, reset_key(NEW)).status_code == 204
    assert address_of(ada) == NEW


@pytest.mark.parametrize("new", [NEW, None])
def test_the_old_address_is_mailed_one_key_that_undoes_it(
    ada, tablet, clock, undo_keys, mailoutbox, new
):
    change(ada, new)
    [key] = undo_keys(OLD)
    assert "Username: ada\n" in mailoutbox[0].body
    assert NEW not in mailoutbox[0].body
    clock.after(days=6, hours=23)
    assert reset(tablet, key).status_code == 204
    user = ok(tablet.get("/me"))
    assert (user["email"], user["email_confirmed"], ada.get("/me").status_code) == (OLD, True, 401)
    assert refusal(reset(tablet, key)) == "invalid /key"
    assert (undo_keys(OLD), undo_keys(NEW)) == ([key], [])


def test_nothing_that_the_borrower_does_next_kills_that_key(
    ada, anonymous, clock, undo_keys, reset_key
):
    change(ada, NEW)
    clock.passes(seconds=1)
    change(ada, OLD)
    change(ada, "third@example.com")
    change_password(ada)
    theirs = [*undo_keys(NEW), reset_key("third@example.com")]
    assert reset(anonymous, undo_keys(OLD)[0]).status_code == 204
    assert [refusal(reset(anonymous, key)) for key in theirs] == ["invalid /key"] * 2
    assert ada.get("/me").status_code == 401


def test_the_earlier_key_still_works_after_a_later_one(ada, clock, undo_keys):
    change(ada, NEW)
    clock.passes(seconds=1)
    change(ada, "third@example.com")
    for address in NEW, OLD:
        assert reset(ada, *undo_keys(address)).status_code == 204
        assert address_of(ada) == address


def test_after_seven_days_the_old_address_is_forgotten(ada, clock, undo_keys):
    change(ada, NEW)
    [key] = undo_keys(OLD)
    assert refusal(reset(ada, key[:-1])) == "invalid /key"
    clock.after(days=7)
    assert refusal(reset(ada, key)) == "invalid /key"
    tasks.forget_expired()
    assert OLD not in str([list(model._base_manager.values()) for model in apps.get_models()])


def test_a_change_overtaken_by_a_sign_out_is_refused(ada, tablet, monkeypatch):
    lock = users.lock_user
    monkeypatch.setattr(
        users,
        "lock_user",
        lambda user, **options: sign_out(ada, by=tablet) or lock(user, **options),
    )
    assert refusal(ada.put("/me/email", {"email": NEW} | PROOF)) == "not_authenticated"
    assert address_of(tablet) == OLD


@pytest.mark.parametrize(("code", "mails"), [(451, 1), (550, 0)])
def test_the_key_is_mailed_again_unless_the_address_is_dead(
    ada, clock, undo_keys, monkeypatch, code, mails
):
    def refuse(self, messages):
        raise SMTPRecipientsRefused({OLD: (code, b"No")})

    change(ada, NEW)
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", refuse)
        clock.after(seconds=1)
    clock.after(days=6)
    assert len(undo_keys(OLD)) == mails


def test_keys_past_the_rate_wait_and_share_a_mail(ada, anonymous, clock, mailoutbox, rates):
    def told():
        mails = [mail for mail in mailoutbox if "changed" in mail.subject]
        return [re.findall(r"Username: (\S+)", mail.body) for mail in mails]

    rates(address_notices=1)
    for name in ("bo", "cy"):
        other = anonymous.post("/auth/register", ADA | {"username": name, "email": OLD})
        change(Client.signed_in(other), None)
        clock.after(seconds=1)
    change(ada, NEW)
    clock.after(minutes=6)
    assert told() == [["bo"]]
    rates(address_notices=100)
    clock.after(minutes=6)
    assert told() == [["bo"], ["cy", "ada"]]


def test_a_change_of_address_counts_as_asking_for_mail(ada, rates):
    rates(mail_requests=1)
    change(ada, NEW)
    assert refusal(ada.delete("/me/email", PROOF)) == "rate_limited"
    assert address_of(ada) == NEW


def test_a_guests_old_address_gets_no_key(person, undo_keys):
    guest = person()
    change(guest, OLD, {})
    change(guest, NEW, {})
    assert undo_keys(OLD) == []


@pytest.mark.parametrize("typed", ["ada@example.com", "ada@EXAMPLE.com"])
def test_an_owner_who_types_the_address_back_and_confirms_it_kills_the_later_keys(
    ada, anonymous, keys, typed
):
    for address in "one@example.com", "two@example.com", typed:
        ok(ada.put("/me/email", {"email": address} | PROOF))
    later = keys("one@example.com", "changed") + keys("two@example.com", "changed")
    ok(anonymous.post("/auth/email/confirm", {"key": keys("ada@example.com", "Confirm")[-1]}))
    assert [refusal(reset(anonymous, key)) for key in later] == ["invalid /key"] * 2


def test_confirming_a_new_address_kills_no_key(ada, anonymous, keys):
    ok(ada.put("/me/email", {"email": "one@example.com"} | PROOF))
    ok(anonymous.post("/auth/email/confirm", {"key": keys("one@example.com", "Confirm")[0]}))
    assert reset(anonymous, keys("ada@example.com", "changed")[0]).status_code == 204
