from functools import partial

import pytest

from accounts import names
from accounts.models import User
from tests.accounts.conftest import ADA, NEW_PASSWORD, PROOF, reset
from tests.client import Client, refusal, together
from tests.games.tables import Table, ok


def sign_in(body, device=None):
    return Client.signed_in((device or Client()).post("/auth/oidc", body))


def linked(device):
    return [one["provider"] for one in ok(device.get("/me/identities"))["results"]]


def test_a_new_identity_makes_an_account_and_finds_it_again(eve, apple):
    user = ok(eve.get("/me"))
    names.validate_username(user["username"])
    assert (user["guest"], user["has_password"], linked(eve)) == (False, False, ["apple"])
    assert sign_in(apple.token("eve")).id == eve.id


def test_accounts_are_matched_by_neither_address_nor_another_issuers_subject(ada, eve, provider):
    google = provider("google")
    device = sign_in(google.token("eve", email="ada@example.com", email_verified=True))
    assert device.id not in (ada.id, eve.id)
    assert ok(device.get("/me"))["email"] is None


def test_a_name_given_to_another_issuer_opens_no_old_account(eve, provider):
    assert sign_in(provider("apple").token("eve")).id != eve.id


@pytest.mark.parametrize("subject", ["eve", "new"])
def test_a_guest_comes_along(eve, apple, person, subject):
    guest = person("Bo")
    table = Table(guest, person())
    device = sign_in(apple.token(subject), guest)
    assert device.id == (eve.id if subject == "eve" else guest.id)
    assert [game["id"] for game in ok(device.get("/games"))["results"]] == [table.id]
    assert refusal(guest.get("/me")) == "not_authenticated"


def test_two_first_sign_ins_at_once_make_one_account(apple, transactional_db):
    first, second = together(partial(sign_in, apple.token()), partial(sign_in, apple.token()))
    assert (first.id, User.objects.count()) == (second.id, 1)


def test_a_suspended_account_stays_shut(eve, apple, anonymous):
    User.objects.update(is_active=False)
    assert refusal(anonymous.post("/auth/oidc", apple.token("eve"))) == "suspended"


def test_new_accounts_count_as_sign_ups(apple, anonymous, rates):
    rates(sign_ups=1)
    sign_in(apple.token("ada"))
    sign_in(apple.token("ada"))
    assert refusal(anonymous.post("/auth/oidc", apple.token("bo"))) == "rate_limited"


def test_an_account_links_with_proof_and_may_do_so_twice(ada, apple):
    body = apple.token()
    assert refusal(ada.post("/auth/oidc", body | {"password": "wrong"})) == "bad_credentials"
    assert sign_in(body | PROOF, ada).token == ada.token
    assert refusal(ada.post("/auth/oidc", body | PROOF)) == "bad_credentials"
    assert sign_in(apple.token(), ada).token == ada.token
    assert (linked(ada), sign_in(apple.token()).id) == (["apple"], ada.id)


def test_an_identity_has_one_account_and_an_account_one_at_each_provider(ada, eve, apple):
    assert refusal(ada.post("/auth/oidc", apple.token("eve") | PROOF)) == "identity_taken"
    second = apple.token("eve too") | {"proof": apple.token("eve")}
    assert refusal(eve.post("/auth/oidc", second)) == "identity_taken"
    assert (linked(ada), sign_in(apple.token("eve")).id) == ([], eve.id)


def test_the_last_way_in_cannot_be_unlinked(eve, apple, provider, settings, clock):
    google = provider("google")
    proof = {"proof": apple.token("eve")}
    assert refusal(eve.delete("/me/identities/apple", proof)) == "forbidden"
    assert refusal(eve.delete("/me/identities/google", proof)) == "not_found"
    sign_in(google.token() | proof, eve)
    clock.after(days=7)

    turned_off = settings.SIGN_IN_PROVIDERS.pop("google")
    proof = {"proof": apple.token("eve")}
    assert refusal(eve.delete("/me/identities/apple", proof)) == "forbidden"
    settings.SIGN_IN_PROVIDERS["google"] = turned_off
    assert eve.delete("/me/identities/apple", proof).status_code == 204
    assert linked(eve) == ["google"]
    assert sign_in(apple.token("eve")).id != eve.id


def test_two_unlinks_at_once_leave_a_way_in(transactional_db, eve, apple, provider, clock):
    google = provider("google")
    sign_in(google.token("eve") | {"proof": apple.token("eve")}, eve)
    clock.after(days=7)
    together(
        *(
            partial(eve.delete, f"/me/identities/{one.name}", {"proof": one.token("eve")})
            for one in (apple, google)
        )
    )
    assert len(linked(eve)) == 1


def test_an_account_without_a_password_sets_one_with_proof(eve, apple, anonymous):
    assert (
        eve.post("/auth/password/change", PROOF | {"proof": apple.token("eve")}).status_code == 204
    )
    login = ADA | {"username": ok(eve.get("/me"))["username"]}
    assert ok(anonymous.post("/auth/login", login))["user"]["has_password"]


@pytest.mark.parametrize("way", ["first password", "new password", "provider", "address"])
def test_a_way_in_that_a_borrower_adds_counts_after_seven_days(
    eve, apple, provider, clock, reset_key, way
):
    def proof():
        return {"proof": apple.token("eve")}

    if way == "new password":
        eve.post("/auth/password/change", PROOF | proof())
    clock.after(days=30)
    if way == "provider":
        sign_in(provider("google").token("borrower") | proof(), eve)
    elif way == "address":
        ok(eve.put("/me/email", {"email": "borrower@example.com"} | proof()))
        assert reset(eve, reset_key("borrower@example.com")).status_code == 204
    else:
        eve.post("/auth/password/change", {"password": NEW_PASSWORD} | proof())
    clock.after(days=6, hours=23)
    assert refusal(eve.delete("/me/identities/apple", proof())) == "forbidden"
    clock.after(hours=1)
    assert eve.delete("/me/identities/apple", proof()).status_code == 204


def test_an_owner_who_resets_can_unlink_a_borrowers_provider_at_once(ada, apple, clock, reset_key):
    clock.after(days=7)
    sign_in(apple.token("borrower") | PROOF, ada)
    ada.post("/auth/password/change", {"password": "theirs now", "proof": apple.token("borrower")})
    assert reset(ada, reset_key("ada@example.com")).status_code == 204
    assert ada.delete("/me/identities/apple", {"password": NEW_PASSWORD}).status_code == 204


def test_linking_from_a_device_that_was_signed_out_makes_no_second_account(ada, tablet, apple):
    ada.post("/auth/logout")
    body = apple.token() | PROOF
    assert refusal(ada.post("/auth/oidc", body)) == "not_authenticated"
    assert ok(tablet.post("/auth/oidc", body))["user"]["id"] == ada.id


def test_a_caller_can_ask_that_no_account_is_made(eve, apple, anonymous):
    only = {"existing_only": True}
    assert refusal(anonymous.post("/auth/oidc", apple.token("nobody") | only)) == "not_found"
    assert sign_in(apple.token("eve") | only).id == eve.id
    assert User.objects.count() == 1


def test_an_address_that_a_guest_set_without_proof_is_not_the_new_accounts(apple, person):
    guest = person("Guest")
    assert guest.put("/me/email", {"email": "borrower@example.com"}).status_code == 200
    assert guest.post("/auth/oidc", apple.token("new")).json()["user"]["email"] is None


def test_a_borrowers_address_does_not_grow_old_once_it_is_removed(eve, apple, clock, keys):
    ok(eve.put("/me/email", {"email": "borrower@example.com", "proof": apple.token("eve")}))
    clock.after(days=1)
    ok(eve.delete("/me/email", {"proof": apple.token("eve")}))
    [key] = keys("borrower@example.com", "changed")
    clock.after(days=6, hours=12)
    assert reset(eve, key).status_code == 204
    assert refusal(eve.delete("/me/identities/apple", {"password": NEW_PASSWORD})) == "forbidden"


def test_an_owner_who_undoes_a_change_can_unlink_a_borrowers_provider_at_once(
    ada, apple, clock, keys
):
    clock.after(days=7)
    sign_in(apple.token("borrower") | PROOF, ada)
    ok(ada.put("/me/email", {"email": "borrower@example.com"} | PROOF))
    assert reset(ada, keys("ada@example.com", "changed")[0]).status_code == 204
    assert ada.delete("/me/identities/apple", {"password": NEW_PASSWORD}).status_code == 204
