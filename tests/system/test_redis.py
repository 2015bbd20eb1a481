"""The client, the relay and shared counts, against a real Redis."""

import subprocess
import sys
from contextlib import ExitStack
from itertools import chain

import pytest
from redis import Redis

from config.lib import rate_limits
from config.lib import redis as shared
from games.news import interests, relay
from tests.client import together
from tests.config.lib.test_rate_limits import passes
from tests.system.process import PATIENCE, wait_for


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
def process(connected):
    """Makes another web process, as far as news goes: its interests and its subscription."""
    with ExitStack() as stack:

        def make(*subjects, wants=None):
            wants = wants or interests.Interests()
            wants.add(*subjects)
            subscription = stack.enter_context(connected.pubsub())
            subscription.subscribe(wants.channel)
            assert subscription.get_message(timeout=PATIENCE)["type"] == "subscribe"
            return wants, subscription

        yield make


def hear_until(subscription, last):
    """The messages of each publication, up to the one that ends with `last`."""
    heard = []
    while not heard or heard[-1][-1] != last:
        heard.append(relay.read(subscription.get_message(timeout=PATIENCE)["data"]))
    return heard


def test_a_burst_of_messages_reaches_others_together_and_in_order(process):
    (_, theirs), ours = process("game", "ada"), relay.Relay()
    for number in range(200):
        ours.send(number, ["game", "ada"])
    publications = hear_until(theirs, 199)
    assert list(chain(*publications)) == list(range(200))
    assert len(publications) < 200


def test_a_process_hears_only_what_it_streams_and_never_itself(process, connected, monkeypatch):
    monkeypatch.setattr(interests, "here", interests.Interests())
    _, own = process("a", "end", wants=interests.here)
    (_, first), (wants, second) = process("a", "end"), process("a", "b", "b", "end")
    wants.remove("a", "b")
    ours = relay.Relay()
    for subject in "a", "b", "c", "end":
        ours.send(subject, [subject])
    assert list(chain(*hear_until(first, "end"))) == ["a", "end"]
    assert list(chain(*hear_until(second, "end"))) == ["b", "end"]
    connected.publish(interests.here.channel, b'["nothing before"]')
    assert hear_until(own, "nothing before") == [["nothing before"]]


def test_interests_that_redis_lost_or_missed_are_renewed(process, connected):
    wants, _ = process(*map(str, range(1200)))
    connected.flushall()
    shared.breaker.trip(OSError())
    wants.add("missed")
    assert wants.unheard
    shared.breaker.reset()
    wants.renew()
    assert (wants.unheard, connected.dbsize()) == (False, 1201)
    assert 0 < connected.ttl(f"{interests.PREFIX}missed") <= interests.KEEP_SECONDS


def test_the_interests_of_a_process_that_died_count_for_nothing(process):
    (_, subscription), worker = process("ada's game"), interests.Interests()
    assert worker.held_anywhere("ada's game")
    assert not worker.held_anywhere("another game")
    subscription.close()
    wait_for(lambda: not worker.held_anywhere("ada's game"), "Redis to notice", seconds=20)


def test_a_process_that_ends_at_once_still_sends_its_message(process, redis):
    _, theirs = process("game")
    program = f"""
from django.conf import settings
from games.news import relay
settings.configure(REDIS_URL={redis.url!r})
relay.Relay().send("last", ["game"])
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=PATIENCE)
    assert hear_until(theirs, "last") == [["last"]]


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


def test_a_charge_counts_in_every_process_and_ends_with_its_window(connected):
    allowed = rate_limits.RATES["messages"].allowed
    rate_limits.charge("messages", "ada", allowed - 1)
    rate_limits.local.clear()  # As in another process.
    assert [passes("ada", "messages") for _ in range(2)] == [True, False]
    [key] = connected.keys("rate:messages:*")
    assert 0 < connected.ttl(key) <= 60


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
