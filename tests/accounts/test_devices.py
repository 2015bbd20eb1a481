from functools import partial

import pytest

from accounts import signals
from accounts.actions import devices
from accounts.models import Device
from tests.accounts.conftest import ADA
from tests.client import Client, refusal, together


def listed(client):
    return client.get("/me/devices").json()["results"]


def push_addresses():
    return list(Device.objects.exclude(push_address="").values_list("push_kind", "push_address"))


def test_the_list_shows_ones_own_devices_and_which_is_asking(ada, tablet, person):
    person()
    assert [(d["user_agent"], d["current"]) for d in listed(ada)] == [("Tablet", False), ("", True)]


def test_a_user_agent_is_kept_short_and_polite(anonymous, ada):
    anonymous.post("/auth/login", ADA, headers={"User-Agent": "Shithead/1\0" + "x" * 500})
    assert listed(ada)[0]["user_agent"] == "Palace/1".ljust(200, "x")


def test_a_revoked_device_is_signed_out_and_announced_after_commit(listen, ada, tablet):
    revocations, lost = listen(signals.devices_revoked), Device.objects.get(user_agent="Tablet")
    assert ada.delete(f"/me/devices/{lost.id}").status_code == 204
    assert refusal(tablet.get("/me")) == "not_authenticated"
    assert revocations == [{"device_ids": [lost.id], "in_transaction": False}]


def test_someone_elses_device_is_not_found(ada, person):
    assert refusal(person().delete(f"/me/devices/{listed(ada)[0]['id']}")) == "not_found"
    assert ada.get("/me").status_code == 200


def test_one_device_too_many_signs_the_longest_unused_out(ada, tablet, anonymous, monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    anonymous.post("/auth/login", ADA)
    assert (ada.get("/me").status_code, tablet.get("/me").status_code) == (401, 200)


def test_last_seen_is_written_once_an_hour(clock, ada, django_assert_num_queries):
    clock.passes(minutes=61)
    with django_assert_num_queries(3):
        ada.get("/me")
        ada.get("/me")
    assert Device.objects.get().last_seen_at == clock.now


def test_a_device_has_one_push_address_until_it_is_cleared(ada):
    assert ada.put("/me/push", {"token": "abc:123", "fid": None}).status_code == 204
    assert ada.put("/me/push", {"fid": "xyz"}).status_code == 204
    assert push_addresses() == [("fid", "xyz")]
    assert ada.delete("/me/push").status_code == 204
    assert push_addresses() == []


@pytest.mark.parametrize(
    "body",
    [{}, {"token": "a", "fid": "b"}, {"token": "a b"}, {"token": "é"}, {"token": "a" * 2049}],
)
def test_a_push_address_is_one_token_or_one_fid(ada, body):
    assert refusal(ada.put("/me/push", body)) == "invalid /token"


def test_a_push_address_follows_the_phone_to_its_next_user(ada, person):
    bo = person()
    ada.put("/me/push", {"token": "ExponentPushToken[phone]"})
    bo.put("/me/push", {"token": "ExponentPushToken[phone]"})
    assert (listed(ada)[0]["push"], listed(bo)[0]["push"]) == (False, True)


def test_devices_racing_for_a_push_address_leave_it_with_one(transactional_db, person):
    answers = together(*[partial(person().put, "/me/push", {"fid": "phone"}) for _ in range(4)])
    assert {answer.status_code for answer in answers} == {204}
    assert push_addresses() == [("fid", "phone")]


def test_a_user_agent_is_read_as_utf_8(through_asgi):
    agent = "Palace/1.0 (Zoë\N{RIGHT SINGLE QUOTATION MARK}s iPhone)"
    guest = through_asgi("POST", "/auth/guest", headers={"User-Agent": agent.encode()})
    assert Client.signed_in(guest).get("/me/devices").json()["results"][0]["user_agent"] == agent
