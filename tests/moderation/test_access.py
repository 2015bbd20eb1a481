"""Who gets into the admin, and what each group may do there."""

import pytest
from django import test
from django.core.management import call_command
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from moderation.actions import support
from moderation.actions.decisions import Decision
from tests.client import refusal
from tests.games.tables import Table
from tests.moderation.conftest import LOGIN
from tests.moderation.staff import PASSWORD, Staff, path_of

ROOT = {"username": "Root", "password": PASSWORD}


def is_in(browser):
    return browser.get("/admin/").status_code == 200


def with_password():
    browser = test.Client()
    browser.post("/admin/login/", ROOT)
    return browser, browser.get("/admin/accounts/user/", follow=True)


def code():
    return {"code": f"{totp(TOTPDevice.objects.get().bin_key):06}"}


def test_the_first_login_sets_up_a_second_factor_and_every_later_one_needs_it(clock, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", username="Root", verbosity=0)
    (earlier, seen), (first, page) = with_password(), with_password()
    assert page.context["key"] != seen.context["key"]
    assert not is_in(first)
    assert first.post("/admin/login/?next=//example.com/", code()).url == "/admin/"
    assert is_in(first)
    assert not is_in(earlier)

    second, page = with_password()
    assert "key" not in page.context
    second.post("/admin/login/", code())
    assert not is_in(second), "a code works once"
    clock.passes(seconds=30)
    second.post("/admin/login/", {"code": "wrong"})
    second.post("/admin/login/", code())
    assert not is_in(second), "a wrong guess makes the next one wait"
    clock.passes(seconds=30)
    second.post("/admin/login/", code())
    assert is_in(second)

    support.reset_second_factor(User.objects.get(), Decision("A lost phone."))
    assert not is_in(second)


def test_the_admin_takes_no_forged_form_and_no_frame(staff):
    browser = test.Client(enforce_csrf_checks=True)
    assert browser.get("/admin", follow=True)["X-Frame-Options"] == "DENY"
    assert refusal(browser.post("/admin/login/", ROOT)) == "forbidden"


def test_a_player_cannot_enter_the_admin(dee, client):
    client.post("/admin/login/", LOGIN)
    assert not is_in(client)
    assert not TOTPDevice.objects.exists()


def test_the_admin_is_no_way_round_the_limit_on_guesses(staff, anonymous, client, rates):
    rates(wrong_passwords=1)
    anonymous.post("/auth/login", ROOT | {"password": "guess"})
    assert b"Too many wrong passwords" in client.post("/admin/login/", ROOT).content
    assert not is_in(client)


def test_the_admin_is_no_way_round_the_limit_on_logins(db, client, rates):
    rates(logins=1)
    assert b"Too many" not in client.post("/admin/login/", LOGIN).content
    assert b"Too many logins" in client.post("/admin/login/", ROOT).content


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("Moderators", {"report", "word", "suspend", "clear-name"}),
        ("Support", {"address", "search", "code", "notice", "extend", "void"}),
    ],
)
def test_each_group_has_only_what_it_needs(dee, ada, group, expected):
    one, table = Staff("mo", group), Table(dee, ada, name="Friday")
    pages = {
        "report": "accounts/report/",
        "word": "moderation/word/add/",
        "announcement": "moderation/announcement/add/",
        "group": "auth/group/",
        **{it: f"accounts/user/{dee.id}/do/{it}/" for it in ("suspend", "code", "notice")},
        **{it: f"games/game/{table.id}/do/{it}/" for it in ("clear-name", "extend", "void")},
    }
    can = {name for name, page in pages.items() if one.get(f"/admin/{page}").status_code == 200}
    can |= {"address"} if "dee@example.com" in one.page("user", dee.id).text else set()
    can |= {"search"} if one.search("user", "dee@example.com") else set()
    assert can == expected


@pytest.mark.parametrize(
    ("kind", "lookup", "status"),
    [
        ("user", "email__startswith=dee", 400),
        ("user", "password__startswith=a", 400),
        ("game", "seed__gt=0", 400),
        ("game", "deck__contains=AS", 400),
        ("game", "snapshot_data__regex=AS", 400),
        ("user", "is_staff__exact=1&q=mo&o=1", 200),
        ("game", "status__exact=lobby&public__exact=0", 200),
        ("report", "status__exact=open", 200),
    ],
)
def test_a_list_takes_only_the_filters_that_it_offers(db, kind, lookup, status):
    assert Staff("mo", "Moderators").get(f"{path_of(kind)}?{lookup}").status_code == status


def test_a_moderator_neither_appoints_nor_sanctions_staff(staff, ada):
    moderator = Staff("mo", "Moderators")
    page = f"/admin/accounts/user/{ada.id}/change/"
    assert moderator.post(page, {"is_staff": "on"}).status_code == 403
    assert "Only a superuser" in moderator.ask("user", staff.user.pk, "suspend").text
    assert "cannot suspend yourself" in staff.ask("user", staff.user.pk, "suspend").text
    staff.do("user", moderator.user.pk, "suspend")
    assert (is_in(staff), is_in(moderator)) == (True, False)
