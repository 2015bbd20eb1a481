import re
from functools import partial

import pytest

from accounts import tasks
from accounts.models import Transfer, User
from config.lib.codes import LETTERS
from tests.accounts.conftest import ADA, PASSWORD, PROOF
from tests.client import Client, refusal, together
from tests.games.tables import Table, ok


def code_of(device):
    return ok(device.post("/auth/transfer", {"password": PASSWORD}))["code"]


def redeem(code, device=None):
    return (device or Client()).post("/auth/redeem", {"code": code})


def games_of(device):
    return {game["id"] for game in ok(device.get("/games"))["results"]}


def test_a_code_signs_a_second_phone_in_however_it_is_typed(ada):
    code = code_of(ada)
    assert re.fullmatch(f"[{LETTERS}]{{10}}", code)
    assert code not in str(Transfer.objects.values())
    second = Client.signed_in(redeem(f" {code[:5].lower()} - {code[5:]}\n"))
    assert ok(second.get("/me")) == ok(ada.get("/me"))


def test_a_code_may_be_typed_in_wide_letters_with_a_long_dash(ada):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code_of(ada))
    assert ok(redeem(f"{wide[:5]}\N{EN DASH}{wide[5:]}"))["user"]["id"] == ada.id


def test_every_bad_code_gets_one_answer(ada, tablet, person, clock):
    expired = code_of(ada)
    clock.after(minutes=9)
    used, signed_out, suspended = code_of(ada), code_of(tablet), code_of(guest := person())
    clock.after(minutes=1)
    ok(redeem(used))
    tablet.post("/auth/logout")
    User.objects.filter(id=guest.id).update(is_active=False)
    answers = [redeem(code) for code in (expired, used, signed_out, suspended, "B" * 10, "é")]
    assert refusal(answers[0]) == "bad_credentials"
    assert len({answer.content for answer in answers}) == 1
    tasks.forget_expired()
    assert Transfer.objects.count() == 1


def test_a_code_dies_with_a_change_of_password(ada):
    code = code_of(ada)
    ada.post("/auth/password/change", {"old": PASSWORD, "password": "a new password"})
    assert refusal(redeem(code)) == "bad_credentials"


def test_a_guests_code_dies_when_they_register(person):
    code = code_of(guest := person())
    ok(guest.post("/auth/register", ADA))
    assert refusal(redeem(code)) == "bad_credentials"


def test_guessing_and_asking_are_limited(person, rates):
    guest = person()
    rates(transfers=1, logins=4)
    code = code_of(guest)
    assert refusal(guest.post("/auth/transfer")) == "rate_limited"
    answers = [refusal(redeem(guess, person())) for guess in ("A", "B", code)]
    assert answers == ["bad_credentials", "bad_credentials", "rate_limited"]


def test_a_code_redeemed_twice_at_once_works_once(transactional_db, ada):
    answers = together(*[partial(redeem, code_of(ada))] * 3)
    assert sorted(answer.status_code for answer in answers) == [200, 401, 401]


def test_guests_who_redeem_each_others_codes_at_once_become_one(transactional_db, person):
    one, other = person(), person()
    answers = together(partial(redeem, code_of(one), other), partial(redeem, code_of(other), one))
    assert sorted(answer.status_code for answer in answers) == [200, 401]


def test_a_guest_who_redeems_their_own_code_loses_nothing(person):
    guest = person()
    assert Client.signed_in(redeem(code_of(guest), guest)).id == guest.id
    ok(guest.put("/me/name", {"name": "Still here"}))


def test_guests_that_joined_a_guest_follow_it_into_an_account_and_go_with_it(ada, person):
    first, second = person(), person()
    tables = {Table(first, players=3).id, Table(second, players=3).id}
    phone = Client.signed_in(redeem(code_of(first), second))
    assert (phone.id, games_of(first), second.get("/me").status_code) == (first.id, tables, 401)
    ok(redeem(code_of(ada), phone))
    assert games_of(ada) == tables
    ada.delete("/me", PROOF)
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_guest_leaves_lobbies_only_with_their_last_device(person):
    host, guest = person(), person()
    table = Table(host, guest, players=3)
    second = Client.signed_in(redeem(code_of(guest)))
    for device, seated in [(guest, True), (second, False)]:
        device.post("/auth/logout")
        assert (guest.id in str(ok(host.get(table.path))["seats"])) == seated
