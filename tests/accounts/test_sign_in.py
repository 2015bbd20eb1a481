import re
from functools import partial
from uuid import UUID

import pytest

from accounts.actions import sign_in
from accounts.models import Device, User
from tests.accounts.conftest import ADA, PASSWORD
from tests.client import Client, refusal, together


def test_a_guest_needs_nothing_but_gets_a_name(anonymous):
    response = anonymous.post("/auth/guest")
    user = response.json()["user"]
    assert (response.status_code, response["Cache-Control"]) == (201, "no-store")
    assert (user["guest"], user["username"], user["email"]) == (True, None, None)
    assert user["name"]
    assert UUID(user["id"]).version == 4
    assert Client.signed_in(response).get("/me").json() == user


def test_neither_token_nor_password_is_stored(ada):
    stored = str([*User.objects.values(), *Device.objects.values()])
    assert ada.token not in stored
    assert PASSWORD not in stored


def test_a_token_costs_one_query(ada, django_assert_num_queries):
    with django_assert_num_queries(1):
        ada.get("/me")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer x", "Bearer \xff\0 y", "Basic YTpi"])
def test_a_missing_or_wrong_token_is_not_authenticated(anonymous, header):
    assert refusal(anonymous.get("/me", headers={"Authorization": header})) == "not_authenticated"


def test_the_scheme_may_be_in_any_case(ada):
    assert ada.get("/me", headers={"Authorization": f"bearer  {ada.token}"}).status_code == 200


def test_a_username_ignores_case_and_stray_spaces(anonymous):
    made = anonymous.post("/auth/register", ADA | {"username": " Ada "})
    user = made.json()["user"]
    assert (made.status_code, user["username"], user["name"]) == (201, "ada", "Ada")
    assert anonymous.post("/auth/login", ADA | {"username": "ADA "}).json()["user"] == user
    assert refusal(anonymous.post("/auth/register", ADA | {"username": "aDa"})) == "username_taken"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("username", bad) for bad in (None, "", "a b", "\u0430da", "a" * 65, "ShitHead1", 5)],
        *[("password", bad) for bad in (None, "short", "p" * 257, 12345678)],
        *[("email", bad) for bad in ("ada", "a@example.com\nBcc: b@example.com", 5)],
        ("is_staff", True),
    ],
)
def test_a_bad_registration_names_the_field_and_makes_nobody(anonymous, field, value):
    assert refusal(anonymous.post("/auth/register", ADA | {field: value})) == f"invalid /{field}"
    assert not User.objects.exists()


def test_registering_upgrades_a_guest_and_a_retry_answers_the_same(person):
    guest = person("Countess")
    first, retry = guest.post("/auth/register", ADA), guest.post("/auth/register", ADA)
    assert first.status_code == retry.status_code == 201
    assert first.json() == retry.json()
    assert first.json() == {
        "token": guest.token,
        "user": {
            "id": guest.id,
            "name": "Countess",
            "username": "ada",
            "email": None,
            "email_confirmed": False,
            "has_password": True,
            "guest": False,
            "bot": False,
        },
    }


def test_a_guest_refused_a_username_stays_a_guest(ada, person):
    guest = person()
    assert refusal(guest.post("/auth/register", ADA)) == "username_taken"
    assert guest.get("/me").json()["guest"]


def test_registering_again_changes_neither_username_nor_password(ada, anonymous):
    assert refusal(ada.post("/auth/register", ADA | {"username": "bo"})) == "forbidden"
    assert refusal(ada.post("/auth/register", ADA | {"password": "x" * 8})) == "username_taken"
    assert anonymous.post("/auth/login", ADA).json()["user"]["id"] == ada.id


def test_registering_with_a_dead_token_does_not_silently_leave_the_games_behind(db):
    assert refusal(Client("dead").post("/auth/register", ADA)) == "not_authenticated"


def test_of_many_who_want_one_username_one_gets_it(transactional_db, anonymous, person):
    clients = [person() for _ in range(4)] + [anonymous] * 4
    answers = together(*[partial(client.post, "/auth/register", ADA) for client in clients])
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 7


def test_copies_of_one_upgrade_all_answer_the_same(transactional_db, person):
    answers = together(*[partial(person().post, "/auth/register", ADA)] * 6)
    assert {(answer.status_code, answer.content) for answer in answers} == {
        (201, answers[0].content)
    }


def test_a_wrong_password_and_an_unknown_username_answer_alike(ada, anonymous):
    wrong = anonymous.post("/auth/login", ADA | {"password": PASSWORD + " "})
    unknown = anonymous.post("/auth/login", ADA | {"username": "nobody at all"})
    assert refusal(wrong) == "bad_credentials"
    assert wrong.json() == unknown.json()


def test_a_dead_token_does_not_stand_in_the_way_back_in(ada):
    assert Client("dead").post("/auth/login", ADA).status_code == 200
    assert Client("dead").post("/auth/guest").status_code == 201


def test_guesses_at_one_username_are_limited_from_any_address(ada, anonymous, rates):
    rates(password_guesses=2)
    for _ in range(3):
        assert anonymous.post("/auth/login", ADA).status_code == 200
    guess = {"username": "Ada", "password": "guess"}
    answers = [anonymous.post("/auth/login", guess, REMOTE_ADDR=f"192.0.2.{n}") for n in range(3)]
    assert [answer.status_code for answer in answers] == [401, 401, 429]
    assert anonymous.post("/auth/login", guess | {"username": "bo"}).status_code == 401


def test_a_stranger_who_guesses_shuts_out_only_their_own_network(ada, anonymous, rates):
    rates(wrong_passwords=2, password_guesses=4)
    guess = ADA | {"password": "guess"}
    answers = [anonymous.post("/auth/login", guess, REMOTE_ADDR="192.0.2.1") for _ in range(6)]
    assert [answer.status_code for answer in answers] == [401] * 2 + [429] * 4
    assert anonymous.post("/auth/login", ADA).status_code == 200
    assert refusal(anonymous.post("/auth/login", ADA, REMOTE_ADDR="192.0.2.1")) == "rate_limited"


def test_a_login_overtaken_by_a_new_password_is_refused(ada, anonymous, monkeypatch):
    def overtaken(*args):
        ada.post("/auth/password/change", {"old": PASSWORD, "password": "a newer one"})
        return True

    monkeypatch.setattr(sign_in, "password_matches", overtaken)
    assert refusal(anonymous.post("/auth/login", ADA)) == "bad_credentials"


def test_a_guest_who_logs_in_is_merged_and_loses_their_token(job_step, ada, person):
    merges, guest = job_step("merge"), person()
    assert guest.post("/auth/login", ADA).json()["user"]["id"] == ada.id
    [merge] = merges
    assert (str(merge["user"].id), str(merge["user"].merged_into_id)) == (guest.id, ada.id)
    assert not merge["in_transaction"]
    assert refusal(guest.get("/me")) == "not_authenticated"
    assert guest.post("/auth/login", ADA).status_code == 200


def test_a_crashed_merge_still_logs_in_and_is_resumed(job_step, ada, person, clock):
    merges, guest = job_step("merge", fail=True), person()
    assert guest.post("/auth/login", ADA).status_code == 200
    clock.after(seconds=11)
    clock.after(hours=2)
    assert len(merges) == 2


def test_only_a_guest_with_the_right_password_is_merged(job_step, ada, person):
    merges, guest, bo = job_step("merge"), person(), person()
    bo.post("/auth/register", ADA | {"username": "bo"})
    assert guest.post("/auth/login", ADA | {"password": "guess"}).status_code == 401
    assert bo.post("/auth/login", ADA).status_code == 200
    assert merges == []
    assert guest.get("/me").status_code == bo.get("/me").status_code == 200


def test_logging_out_revokes_this_device_alone(ada, tablet):
    assert refusal(ada.post("/auth/logout", {"everywhere": True})) == "invalid /everywhere"
    assert ada.post("/auth/logout").status_code == 204
    assert refusal(ada.get("/me")) == "not_authenticated"
    assert tablet.get("/me").status_code == 200


@pytest.mark.parametrize("username", ["bea.smith@example.com", "+447700900123"])
def test_a_private_username_does_not_become_the_name(anonymous, username):
    user = anonymous.post("/auth/register", ADA | {"username": username}).json()["user"]
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+ \d\d", user["name"])
