"""The client, the relay and shared counts, against a real Redis."""

import subprocess
import sys

import pytest
from redis import Redis

from config.lib import rate_limits
from config.lib import redis as shared
from games.news.relay import Relay
from tests.client import together
from tests.config.lib.test_rate_limits import passes
from tests.system.process import PATIENCE


def test_a_connection_from_before_a_restart_is_replaced_without_a_rest(
    redis, settings, monkeypatch
):
    settings.REDIS_URL = redis.url
    monkeypatch.setattr(shared, "breaker", shared.Breaker())
    assert shared.attempt(lambda client: client.incr("count")) == 1
    redis.kill()
    redis.start()
    assert shared.attempt(lambda client: client.incr("count")) == 1
    assert not shared.breaker.tripped


@pytest.fixture
def connected(redis, settings, monkeypatch):
    settings.REDIS_URL, settings.RATE_LIMITS = redis.url, True
    monkeypatch.setattr(shared, "breaker", shared.Breaker())
    with Redis.from_url(redis.url) as client:
        yield client


@pytest.fixture
def channel(connected):
    with connected.pubsub() as subscription:
        subscription.subscribe("news")
        assert subscription.get_message(timeout=PATIENCE)["type"] == "subscribe"
        yield subscription


def hear(channel, count):
    """The publications that hold the next `count` messages."""
    publications = []
    while count > 0:
        publications.append(channel.get_message(timeout=PATIENCE)["data"])
        count -= len(Relay("news").read(publications[-1]))
    return publications


def test_a_burst_of_messages_reaches_others_together_and_in_order(channel):
    ours, theirs = Relay("news"), Relay("news")
    for number in range(200):
        ours.send(number)
    publications = hear(channel, 200)
    assert [number for each in publications for number in theirs.read(each)] == list(range(200))
    assert len(publications) < 200
    assert not any(map(ours.read, publications))


def test_a_process_that_ends_at_once_still_sends_its_message(channel, redis):
    program = f"""
from django.conf import settings
from games.news import relay
settings.configure(REDIS_URL={redis.url!r})
relay.Relay("news").send("last")
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=PATIENCE)
    assert Relay("news").read(*hear(channel, 1)) == ["last"]


def test_processes_never_pass_the_rate_together(connected, monkeypatch):
    monkeypatch.setitem(rate_limits.RATES, "moves", rate_limits.Rate(60, "minute"))
    passed = 0
    for _ in range(10):
        rate_limits.local.clear()  # As in another process.
        passed += sum(together(*[lambda: passes("ada")] * 15))
    assert passed == 60
    assert passes("bob")


def test_a_use_costs_one_trip_and_its_count_ends_with_its_window(connected):
    assert all(passes("ada", "messages") for _ in range(25))
    assert connected.info("commandstats")["cmdstat_eval"]["calls"] == 25
    [key] = connected.keys("rate:messages:*")
    assert 0 < connected.ttl(key) <= 60
    connected.set(key, rate_limits.RATES["messages"].allowed, ex=30)
    assert 0 < rate_limits.wait_after("messages", "ada") <= 30
    connected.expire(key, 0)
    assert passes("ada", "messages")


def test_only_the_moves_past_honest_use_go_to_redis(connected):
    rate = rate_limits.RATES["moves"]
    assert all(passes("ada") for _ in range(rate.unshared))
    assert not connected.keys("rate:*")
    assert sum(passes("ada") for _ in range(rate.allowed)) == rate.allowed - rate.unshared


def test_each_further_process_adds_only_its_unshared_uses(connected, monkeypatch):
    monkeypatch.setitem(rate_limits.RATES, "moves", rate_limits.Rate(20, "minute", unshared=5))
    passed = []
    for _ in range(3):
        rate_limits.local.clear()  # As in another process.
        passed.append(sum(together(*[lambda: passes("ada")] * 30)))
    assert passed == [20, 5, 5]
