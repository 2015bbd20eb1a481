"""Mail goes to the address that was given, through a real SMTP server, or is refused."""

import re

import pytest

from games.tasks.sweep import sweep
from tests.accounts.conftest import ADA, PROOF, reset
from tests.client import Client, refusal
from tests.games.tables import ok
from tests.smtp import serve_mailbox


@pytest.fixture
def mailbox(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with serve_mailbox() as mailbox:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox


def forgot(address):
    return Client().post("/auth/password/forgot", {"email": address})


def resets_in(mailbox):
    return [mail for mail in mailbox.mails if "Reset" in mail["Subject"]]


@pytest.mark.parametrize(
    ("given", "typed", "recipient"),
    [
        ("ada@example.com", "ADA@Example.com", "ada@example.com"),
        ("ada@straße.example", "ada@Straße.example", "ada@xn--strae-oqa.example"),
        ("ada@bücher.example", "ada@xn--bcher-kva.example", "ada@xn--bcher-kva.example"),
        ("ada@xn--bcher-kva.example", "ada@BU\u0308CHER.example", "ada@xn--bcher-kva.example"),
    ],
)
def test_any_spelling_gets_a_key_at_the_address_given(
    anonymous, clock, mailbox, given, typed, recipient
):
    device = Client.signed_in(anonymous.post("/auth/register", ADA | {"email": given}))
    assert ok(device.get("/me"))["email"] == given
    assert forgot(typed).status_code == 204
    clock.after()
    assert mailbox.recipients == [recipient] * 2
    [mail] = resets_in(mailbox)
    assert "shithead" not in mail.get_content().lower() + mail["Subject"].lower()
    assert reset(anonymous, re.search(r"Key: (\S+)", mail.get_content())[1]).status_code == 204


def test_another_domain_is_no_spelling(anonymous, reset_key):
    anonymous.post("/auth/register", ADA | {"email": "ada@straße.example"})
    assert reset_key("ada@strasse.example") is None


@pytest.mark.parametrize(
    "address",
    [
        "\N{KELVIN SIGN}im@example.com",
        "İda@example.com",
        '"ada"@example.com',
        "=?utf-8?q?bo?=@example.com",
        "ada@[127.0.0.1]",
        "ada@a\u200db.example",
    ],
    ids=ascii,
)
def test_an_address_that_would_be_rewritten_is_refused(anonymous, address):
    assert refusal(anonymous.post("/auth/register", ADA | {"email": address})) == "invalid /email"
    assert refusal(forgot(address)) == "invalid /email"


@pytest.mark.parametrize(("minutes", "sent"), [(50, 1), (60, 0)])
def test_a_reset_mail_waits_an_hour_for_a_busy_server(ada, clock, mailbox, minutes, sent):
    mailbox.busy = 1000
    forgot("ada@example.com")
    for _ in range(minutes // 5):
        clock.after(minutes=5)
    mailbox.busy = 0
    clock.after(minutes=5)
    assert len(resets_in(mailbox)) == sent


def test_a_mail_outlives_its_task(ada, clock, mailbox):
    forgot("ada@example.com")
    sweep()
    clock.tasks.clear()
    clock.after(seconds=16)
    assert len(resets_in(mailbox)) == 1


def test_without_a_mail_server_what_needs_one_is_refused(ada, clock, settings, mailoutbox):
    settings.MAIL_IS_ON = False
    for answer in forgot("ada@example.com"), ada.patch("/me/preferences", {"turn_mail": True}):
        assert refusal(answer) == "forbidden"
        assert "sends no mail" in answer.json()["detail"]
    ok(ada.put("/me/email", {"email": "new@example.com"} | PROOF))
    clock.after()
    assert mailoutbox == []


def test_mail_about_turns_needs_an_address(ada, person):
    assert refusal(person().patch("/me/preferences", {"turn_mail": True})) == "invalid /turn_mail"
    assert ok(ada.patch("/me/preferences", {"turn_mail": True}))["turn_mail"]
    ok(ada.delete("/me/email", PROOF))
    assert not ok(ada.get("/me/preferences"))["turn_mail"]
