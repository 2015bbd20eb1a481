"""The daily mail about the games that need a player."""

import re
from datetime import UTC, datetime
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

import pytest
from django.core.mail import EmailMessage
from django.test import Client as Browser

from accounts.models import User
from config.celery import app
from games.models import Preferences
from games.notify import digest, unsubscribing
from games.notify.channels import mail as channel
from games.tasks.notify import send_digests
from tests.games.tables import Table, ok, position

SITE, ADDRESS = "https://cards.example.com", "ada@example.com"
HANDS = position("3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")
WEEK = 7 * 86400


@pytest.fixture(autouse=True)
def subscribed(clock, settings, ada):
    """It is noon in Oslo on Tuesday 1 January."""
    settings.PUBLIC_URL = SITE
    clock.move_to(datetime(2030, 1, 1, 11, tzinfo=UTC))
    User.objects.filter(pk=ada.id).update(email=ADDRESS, email_confirmed=True)
    ok(ada.patch("/me/preferences", {"turn_mail": True, "time_zone": "Europe/Oslo"}))


@pytest.fixture
def after(clock, mailoutbox):
    """`after(hours=1)` lets that long pass, and gives the mails of the next run."""

    def pass_time(**time):
        clock.passes(**time)
        mailoutbox.clear()
        send_digests()
        return list(mailoutbox)

    return pass_time


@pytest.fixture
def table(subscribed, ada, bob):
    return Table(ada, bob, turn_seconds=WEEK, position=HANDS)


@pytest.fixture
def link(after, table):
    [mail] = after(minutes=10)
    return mail.extra_headers["List-Unsubscribe"].strip("<>").removeprefix(SITE)


def wants_mail(person):
    return ok(person.get("/me/preferences"))["turn_mail"]


def test_it_lists_the_games_that_need_the_user_most_urgent_first(after, table, ada, bob, person):
    urgent = Table(ada, bob, person("Zoë <b>"), name="Bcc: x@example.com")
    Table(bob, ada, position=HANDS)
    Table(ada, bob, turn_seconds=3599)
    ok(ada.put(f"{Table(ada, bob, position=HANDS).path}/autopilot", {"mode": "plan"}))
    [mail] = after(minutes=10)
    link = unsubscribing.link_for(User.objects.get(pk=ada.id))
    assert (mail.recipients(), mail.subject) == ([ADDRESS], "2 games are waiting for you at Palace")
    assert mail.body == (
        "Bcc: x@example.com, with Bob, Zoë <b>\n"
        f"Move by Saturday 5 January, 12:00 (Europe/Oslo).\n{SITE}/game/{urgent.id}\n\n"
        "Your game, with Bob\n"
        f"Move by Tuesday 8 January, 12:00 (Europe/Oslo).\n{SITE}/game/{table.id}\n\n"
        f"You asked Palace for this mail, which comes once a day at most. To stop it:\n{link}\n"
    )
    assert mail.extra_headers == {
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def test_a_game_that_is_being_played_brings_no_mail(after, table, ada, bob):
    assert after(minutes=9) == []
    ok(table.play(ada, "3C"))
    ok(table.play(bob, "3D"))
    assert after(minutes=9) == []
    assert len(after(minutes=1)) == 1


def test_there_is_one_a_day_whatever_happens_meanwhile(after, table, ada, bob):
    assert len(after(minutes=10)) == 1
    Table(ada, bob, turn_seconds=WEEK)
    for wanted in False, True:
        ok(ada.patch("/me/preferences", {"turn_mail": wanted}))
    assert after(hours=23, minutes=59) == []
    assert len(after(minutes=1)) == 1


def test_two_workers_send_one(after, table, monkeypatch):
    with_seats = channel.with_seats

    def after_another_worker(games):
        monkeypatch.setattr(channel, "with_seats", with_seats)
        send_digests()
        return with_seats(games)

    monkeypatch.setattr(channel, "with_seats", after_another_worker)
    assert len(after(minutes=10)) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda ada, table: ada.patch("/me/preferences", {"turn_mail": False}),
        lambda ada, table: ada.put("/me/email", {"email": "another@example.com"}),
        lambda ada, table: ada.delete("/me/email"),
        lambda ada, table: ada.delete("/me"),
        lambda ada, table: User.objects.filter(pk=ada.id).update(is_active=False),
        lambda ada, table: table.play(ada, "3C"),
    ],
    ids=["turned off", "unconfirmed", "no address", "deleted", "suspended", "moved"],
)
def test_none_is_sent(after, table, ada, change):
    change(ada, table)
    assert after(hours=1) == []


def test_it_waits_for_the_end_of_quiet_hours(after, table, ada):
    ok(ada.patch("/me/preferences", {"quiet_from": "12:00", "quiet_hours": 2}))
    assert after(minutes=10) == after(minutes=109) == []
    assert len(after(minutes=1)) == 1


def test_on_holiday_it_has_only_the_games_whose_clocks_run(clock, after, ada, bob):
    paused = Table(ada, bob, clock="daily")
    ok(ada.put("/me/away", {"until": clock.in_(days=2)}))
    assert after(hours=1) == []
    running = Table(ada, bob, turn_seconds=WEEK, pauses=False)
    [mail] = after(hours=1)
    assert (running.id in mail.body, paused.id in mail.body) == (True, False)
    assert paused.id in after(days=2)[0].body


def test_it_warns_when_the_seat_is_at_stake(after, table, bob):
    for _ in range(2):
        assert "lose your seat" not in after(days=7)[0].body
        assert table.work()
        ok(table.post(bob, table.view(bob)["legal_moves"][0]))
    assert "If you miss this turn, you lose your seat." in after(days=1)[0].body


def test_a_long_list_is_cut(after, table, ada, bob, monkeypatch):
    monkeypatch.setattr(digest, "MAX_GAMES", 1)
    urgent = Table(ada, bob)
    [mail] = after(hours=1)
    assert f"{urgent.id}\n\nAnd 1 more.\n" in mail.body


def test_without_a_public_url_it_has_no_links(after, table, settings):
    settings.PUBLIC_URL = None
    [mail] = after(hours=1)
    assert mail.subject == "A game is waiting for you at Palace"
    assert not re.search("/game|/account|List-", mail.message().as_string())


@pytest.mark.parametrize(
    ("error", "retried"),
    [
        (ConnectionRefusedError(), True),
        (SMTPDataError(451, b"Later"), True),
        (SMTPSenderRefused(550, b"Who are you?", "palace@localhost"), True),
        (SMTPRecipientsRefused({ADDRESS: (450, b"Greylisted")}), True),
        (SMTPRecipientsRefused({ADDRESS: (550, b"Unknown")}), False),
        (SMTPDataError(554, b"Spam"), False),
    ],
)
def test_a_passing_failure_is_retried(after, table, monkeypatch, caplog, error, retried):
    def refuse(mail):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        after(minutes=10)
    assert type(error).__name__ in caplog.text
    assert ADDRESS not in caplog.text
    assert after(minutes=14) == []
    assert len(after(minutes=1)) == retried


def test_a_run_with_nothing_due_is_one_query(after, link, django_assert_num_queries):
    with django_assert_num_queries(1):
        send_digests()


def test_beat_sends_it_to_the_mail_queue():
    entry = app.conf.beat_schedule[send_digests.name]
    assert (entry["task"], entry["options"]["queue"]) == (send_digests.name, "mail")


@pytest.mark.parametrize(
    "body",
    [
        {"data": {"List-Unsubscribe": "One-Click"}},
        {"data": "List-Unsubscribe=One-Click", "content_type": "application/x-www-form-urlencoded"},
    ],
    ids=["multipart", "form"],
)
def test_one_click_stops_it_and_is_safe_to_repeat(after, link, ada, body):
    for _ in range(2):
        assert Browser(enforce_csrf_checks=True).post(link, **body).status_code == 200
    assert not wants_mail(ada)
    assert Preferences.objects.get().time_zone == "Europe/Oslo"
    assert after(days=2) == []


def test_opening_the_link_only_asks(link, ada):
    page = Browser().get(link)
    assert (page.status_code, b'method="post"' in page.content) == (200, True)
    assert wants_mail(ada)


def test_a_wrong_key_stops_nothing(link, ada, bob):
    path, _, key = link.partition("key=")
    anothers = unsubscribing.link_for(User.objects.get(pk=bob.id)).rpartition(".")[2]
    for wrong in "", "é%00", key[:-1], key[:32], f"{key[:32]}.{anothers}", "0" * 32 + key[32:]:
        assert Browser().post(f"{path}key={wrong}").status_code == 404
    ok(ada.put("/me/email", {"email": "another@example.com"}))
    assert Browser().post(link).status_code == 404
    assert wants_mail(ada)
