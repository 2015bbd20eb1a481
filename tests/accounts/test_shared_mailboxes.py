"""Anyone can give any address, so a mailbox may have any number of accounts."""

import re
import time
from types import SimpleNamespace

import pytest
from django.core import signing

from accounts import tasks
from accounts.models import User
from tests.accounts.conftest import ADA
from tests.client import refusal

ADDRESS = "ada@example.com"
NEW = "two resets the pile"


def crowd(addresses):
    User.objects.bulk_create(
        User(username=f"stranger{number}", email=address)
        for number, address in enumerate(addresses)
    )


def reset(client, key):
    return client.post("/auth/password/reset", {"key": key, "password": NEW})


@pytest.fixture
def open_key(anonymous, mailoutbox):
    """What a mailbox is sent whose owner came after 300 strangers."""
    crowd([ADDRESS] * 300)
    anonymous.post("/auth/register", ADA | {"email": ADDRESS})
    tasks.send_reset_mail(ADDRESS)
    [mail] = mailoutbox
    assert mail.body.count("Key: ") == 100
    return re.search(r"^\S+:$", mail.body, re.MULTILINE)[0]


def test_the_eleventh_account_gets_a_key(anonymous, mailoutbox):
    crowd([ADDRESS] * 10)
    anonymous.post("/auth/register", ADA | {"email": ADDRESS})
    tasks.send_reset_mail(ADDRESS)
    [mail] = mailoutbox
    keys = dict(re.findall(r"Username: (\S+)\nKey: (\S+)", mail.body))
    assert reset(anonymous, keys["ada"]).status_code == 204


def test_an_unlisted_account_adds_its_username_to_a_key_that_works_once(anonymous, open_key):
    assert reset(anonymous, f"{open_key} Ada").status_code == 204
    assert anonymous.post("/auth/login", ADA | {"password": NEW}).status_code == 200
    assert refusal(reset(anonymous, f"{open_key}ada")) == "invalid /key"
    assert reset(anonymous, f"{open_key}stranger299").status_code == 204


def test_that_key_opens_no_account_at_another_address(anonymous, open_key):
    for name, address in [("bo", "bo@example.com"), ("cy", ""), ("dee", "ADA@example.com")]:
        anonymous.post("/auth/register", ADA | {"username": name, "email": address})
    for name in ("bo", "cy", "dee", "nobody", "", "é:é"):
        assert refusal(reset(anonymous, open_key + name)) == "invalid /key"
    assert refusal(reset(anonymous, f"9{open_key}ada")) == "invalid /key"


def test_that_key_lasts_an_hour(anonymous, open_key, monkeypatch):
    monkeypatch.setattr(signing, "time", SimpleNamespace(time=lambda: time.time() + 3660))
    assert refusal(reset(anonymous, f"{open_key}ada")) == "invalid /key"


def test_other_spellings_neither_crowd_the_owner_out_nor_multiply_mail(anonymous, mailoutbox):
    crowd(ADDRESS[:n] + ADDRESS[n:].upper() for n in range(len(ADDRESS)))
    anonymous.post("/auth/register", ADA | {"email": "Ada@example.com"})
    tasks.send_reset_mail("Ada@example.com")
    assert len(mailoutbox) == 3
    assert mailoutbox[0].to == ["Ada@example.com"]
    assert "Username: ada\n" in mailoutbox[0].body


def test_a_spelling_that_spends_a_mailboxs_allowance_also_reaches_it(anonymous, mailoutbox):
    anonymous.post("/auth/register", ADA | {"email": "kim@example.com"})
    tasks.send_reset_mail("\N{KELVIN SIGN}im@example.com")
    assert [mail.to for mail in mailoutbox] == [["kim@example.com"]]
