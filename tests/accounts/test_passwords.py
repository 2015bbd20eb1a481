from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import reset_keys
from accounts.models import Mail, User
from tests.accounts.conftest import ADA, PASSWORD, reset
from tests.client import refusal, together

NEW = "two resets the pile"


@pytest.fixture
def key(ada):
    return reset_keys.for_account(User.objects.get(id=ada.id))


def logs_in(client, password):
    return client.post("/auth/login", ADA | {"password": password}).status_code == 200


def test_changing_the_password_signs_every_other_device_out(ada, tablet, anonymous):
    assert ada.post("/auth/password/change", {"old": PASSWORD, "password": NEW}).status_code == 204
    assert (ada.get("/me").status_code, tablet.get("/me").status_code) == (200, 401)
    assert (logs_in(anonymous, NEW), logs_in(anonymous, PASSWORD)) == (True, False)


def test_changing_the_password_takes_the_old_one(ada, tablet, person):
    body = {"old": "guess", "password": NEW}
    assert refusal(ada.post("/auth/password/change", body)) == "bad_credentials"
    assert refusal(person().post("/auth/password/change", body)) == "forbidden"
    assert tablet.get("/me").status_code == 200


def test_the_device_that_resets_stays_signed_in(ada, tablet, key):
    assert reset(ada, key).status_code == 204
    assert (ada.get("/me").status_code, tablet.get("/me").status_code) == (200, 401)


@pytest.mark.parametrize(("minutes", "status"), [(59, 204), (61, 400)])
def test_a_key_lasts_an_hour(anonymous, key, clock, minutes, status):
    clock.after(minutes=minutes)
    assert reset(anonymous, key).status_code == status


def test_a_made_up_key_is_invalid(anonymous, person, key):
    for wrong in ("x", "é.é.é", key[:-1], key[:32], person().id.replace("-", "") + key[32:]):
        assert refusal(reset(anonymous, wrong)) == "invalid /key"


def test_a_key_names_its_account_until_it_is_used(anonymous, key):
    check = partial(anonymous.post, "/auth/password/check")
    assert check({"key": key}).json() == {"username": "ada"}
    assert refusal(check({"key": key[:-1]})) == "invalid /key"
    assert reset(anonymous, key).status_code == 204
    assert refusal(check({"key": key})) == "invalid /key"


def test_a_refused_password_does_not_use_the_key_up(anonymous, key):
    assert refusal(reset(anonymous, key, "short")) == "invalid /password"
    assert reset(anonymous, key).status_code == 204


def test_a_key_used_many_times_at_once_works_once(transactional_db, anonymous, key):
    answers = together(*[partial(reset, anonymous, key, f"password {n}") for n in range(6)])
    statuses = [answer.status_code for answer in answers]
    assert sorted(statuses) == [204] + [400] * 5
    assert logs_in(anonymous, f"password {statuses.index(204)}")


def test_a_reset_ends_a_lock_out(anonymous, key, rates):
    rates(wrong_passwords=1)
    assert (logs_in(anonymous, "guess"), logs_in(anonymous, PASSWORD)) == (False, False)
    reset(anonymous, key)
    assert logs_in(anonymous, NEW)


def test_a_mailed_key_sets_the_password_once(ada, anonymous, reset_key):
    key = reset_key("ada@example.com")
    assert reset(anonymous, key).status_code == 204
    assert refusal(ada.get("/me")) == "not_authenticated"
    assert refusal(reset(anonymous, key, "a third password")) == "invalid /key"
    assert logs_in(anonymous, NEW)


def test_asking_does_not_look_the_address_up(ada, anonymous):
    with CaptureQueriesContext(connection) as queries:
        for address in ("ada@example.com", "nobody@example.com"):
            assert anonymous.post("/auth/password/forgot", {"email": address}).status_code == 204
    assert "accounts_user" not in str(queries.captured_queries)


def test_only_an_account_that_can_log_in_gets_mail(ada, person, reset_key):
    person().put("/me/email", {"email": "guest@example.com"})
    User.objects.filter(id=ada.id).update(is_active=False)
    assert [reset_key(f"{name}@example.com") for name in ("nobody", "guest", "ada")] == [None] * 3


def test_a_mailbox_cannot_be_flooded(anonymous, rates):
    rates(mails=1)
    anonymous.post("/auth/password/forgot", {"email": "a@bücher.example"})
    response = anonymous.post("/auth/password/forgot", {"email": "A@xn--bcher-kva.example"})
    assert (refusal(response), Mail.objects.count()) == ("rate_limited", 1)


def test_the_operators_command_signs_every_device_out(ada, anonymous, monkeypatch):
    code = ada.post("/auth/transfer", {"password": PASSWORD}).json()["code"]
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "ada")
    assert refusal(ada.get("/me")) == "not_authenticated"
    assert refusal(anonymous.post("/auth/redeem", {"code": code})) == "bad_credentials"
    assert logs_in(anonymous, NEW)
