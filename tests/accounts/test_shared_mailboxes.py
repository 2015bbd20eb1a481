"""Anyone can give any address, so a mailbox may have any number of accounts."""

import re

import pytest

from accounts.mail.resets import mails_for
from accounts.models import User
from tests.accounts.conftest import ADA, reset
from tests.client import refusal

ADDRESS = "ada@example.com"
NEW = "two resets the pile"


def crowd(addresses):
    User.objects.bulk_create(
        User(username=f"stranger{number}", email=address, mailbox=address.lower())
        for number, address in enumerate(addresses)
    )


@pytest.fixture
def open_key(anonymous):
    """What a mailbox is sent whose owner came after 300 strangers."""
    crowd([ADDRESS] * 300)
    anonymous.post("/auth/register", ADA | {"email": ADDRESS})
    [mail] = mails_for(ADDRESS)
    assert mail.body.count("Key: ") == 100
    return re.search(r"^\S+:$", mail.body, re.MULTILINE)[0]


def test_the_eleventh_account_gets_a_key(anonymous):
    crowd([ADDRESS] * 10)
    anonymous.post("/auth/register", ADA | {"email": ADDRESS})
    [mail] = mails_for(ADDRESS)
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


def test_that_key_lasts_an_hour(anonymous, open_key, clock):
    clock.after(minutes=61)
    assert refusal(reset(anonymous, f"{open_key}ada")) == "invalid /key"


def test_other_spellings_neither_crowd_the_owner_out_nor_multiply_mail(anonymous):
    crowd(f"{name}@example.com" for name in ("ADA", "aDA", "adA", "aDa", "ada"))
    anonymous.post("/auth/register", ADA | {"email": "Ada@example.com"})
    mails = list(mails_for("Ada@example.com"))
    assert len(mails) == 3
    assert mails[0].to == ["Ada@example.com"]
    assert "Username: ada\n" in mails[0].body


def test_a_key_goes_only_to_its_own_accounts_address(ada, anonymous):
    for name, address in ("twin", "ADA@example.com"), ("bo", "ada@EXAMPLE.com"):
        anonymous.post("/auth/register", ADA | {"username": name, "email": address})
    keys = {mail.to[0]: re.findall(r"Username: (\S+)", mail.body) for mail in mails_for(ADDRESS)}
    assert keys == {ADDRESS: ["ada", "bo"], "ADA@example.com": ["twin"]}
