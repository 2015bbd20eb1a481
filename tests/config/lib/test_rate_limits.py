import socket
import uuid

import pytest

from accounts.models import User
from config.lib import rate_limits, redis
from config.lib.refusals import Refusal
from tests.client import refusal, together


def passes(who, name="moves"):
    try:
        rate_limits.spend(name, who)
    except Refusal:
        return False
    return True


def test_past_a_rate_the_answer_says_how_long_to_wait(anonymous, rates):
    rates(sign_ups=2)
    *_, third = [anonymous.post("/auth/guest") for _ in range(3)]
    assert refusal(third) == "rate_limited"
    assert 3500 < int(third["Retry-After"]) <= 3600
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    ("rate", "method", "path"),
    [
        ("sign_ups", "POST", "/auth/register"),
        ("logins", "POST", "/auth/register"),
        ("logins", "POST", "/auth/password/check"),
        ("logins", "POST", "/auth/password/reset"),
        ("logins", "POST", "/auth/password/change"),
        ("mail_requests", "POST", "/auth/password/forgot"),
        ("invite_codes", "GET", "/invites/K7MQ2XWD"),
        ("invite_codes", "POST", "/games/join"),
        ("invitations", "POST", "/games/{id}/invitations"),
        ("moves", "POST", "/games/{id}/moves"),
        ("moves", "PUT", "/games/{id}/autopilot"),
    ],
)
def test_a_call_counts_towards_its_rate_even_if_it_is_refused(person, rates, rate, method, path):
    ada, path = person(), path.format(id=uuid.uuid4())
    rates(**{rate: 2 if rate == "sign_ups" else 1})  # Ada's own was the first.
    assert refusal(ada.request(method, path)) != "rate_limited"
    assert refusal(ada.request(method, path)) == "rate_limited"


def test_limits_can_be_turned_off(rates, settings):
    rates(moves=0)
    settings.RATE_LIMITS = False
    assert passes("ada")


def test_people_behind_one_address_each_have_their_own_rate(person, rates):
    rates(reports=1)
    ada, bo = person(), person()
    assert ada.post("/reports", {"user": bo.id, "reason": "x"}).status_code == 201
    assert ada.post("/reports", {"user": bo.id, "reason": "x"}).status_code == 429
    assert bo.post("/reports", {"user": ada.id, "reason": "x"}).status_code == 201


def test_new_guests_do_not_renew_an_addresses_logins(person, rates):
    rates(logins=1)
    body = {"username": "ada", "password": "guess"}
    assert refusal(person().post("/auth/login", body)) == "bad_credentials"
    assert refusal(person().post("/auth/login", body)) == "rate_limited"


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 201),
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 201),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 201),
    ],
)
def test_an_address_is_one_subscriber(anonymous, rates, first, second, status):
    rates(sign_ups=1)
    anonymous.post("/auth/guest", REMOTE_ADDR=first)
    assert anonymous.post("/auth/guest", REMOTE_ADDR=second).status_code == status


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 201)])
def test_a_forwarded_address_counts_only_behind_a_proxy(
    anonymous, rates, settings, proxies, status
):
    rates(sign_ups=1)
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"NUM_PROXIES": proxies}
    anonymous.post("/auth/guest", headers={"X-Forwarded-For": "192.0.2.1"})
    response = anonymous.post("/auth/guest", headers={"X-Forwarded-For": "192.0.2.2"})
    assert response.status_code == status


def test_requests_sent_together_are_counted_exactly(settings, monkeypatch):
    """On Redis when the suite is given one, and in the process otherwise."""
    settings.RATE_LIMITS = True
    redis.breaker.reset()
    monkeypatch.setitem(rate_limits.RATES, "moves", rate_limits.Rate(10, "minute"))
    rate_limits.local.clear()
    who = str(uuid.uuid4())
    assert sum(together(*[lambda: passes(who)] * 30)) == 10

    rate_limits.local.clear()  # As in another process.
    assert passes(who) == (not settings.REDIS_URL)
    rate_limits.forgive("moves", who)
    assert passes(who)


@pytest.mark.parametrize("unshared", [0, 1])
def test_with_redis_down_the_process_counts(rates, settings, monkeypatch, unshared):
    rate = rate_limits.Rate(2, "minute", unshared=unshared)
    monkeypatch.setitem(rate_limits.RATES, "moves", rate)
    monkeypatch.setattr(redis, "breaker", redis.Breaker())
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{refusing.getsockname()[1]}"
        assert [passes("ada") for _ in range(3)] == [True, True, False]
    assert redis.breaker.tripped


def test_a_count_starts_again_when_its_window_ends(clock, rates):
    rates(moves=1)
    assert [passes("ada"), passes("ada")] == [True, False]
    clock.passes(seconds=60)
    assert [passes("ada"), passes("ada")] == [True, False]


def test_a_full_counter_forgets_the_quiet_and_remembers_the_busy(rates, monkeypatch):
    rates(moves=1)
    monkeypatch.setattr(rate_limits.local, "_max_entries", 10)
    assert [passes("quiet"), passes("busy")] == [True, True]
    for stranger in range(50):
        assert [passes(str(stranger)), passes("busy")] == [True, False]
    assert passes("quiet")
