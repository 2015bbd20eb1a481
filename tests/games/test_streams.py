"""What streams say, and what that costs. tests/system has them on real servers."""

import re
from collections import defaultdict

import orjson
import pytest

from accounts.models import Device
from games.live.hub import Hub
from games.live.inboxes import Inbox
from games.live.tables import Watcher
from games.models import Game, Invitation
from games.news import announce
from tests.client import check_value, refusal
from tests.games.tables import Table, ok, position
from tests.system.streams import parse

pytestmark = pytest.mark.django_db(transaction=True)

LADDER = position("3C 5C 7C 9C", "4D 6D 8D JD")


def events_in(content):
    return [parse(block) for block in content.decode().split("\n\n")[:-1]]


def opening(person, table, after=None):
    headers = {} if after is None else {"Last-Event-ID": str(after)}
    response = person.get(f"{table.path}/stream", headers=headers)
    assert response.status_code == 200
    return events_in(response.getvalue())


def versions(events):
    return [event.data["version"] for event in events]


class Audience:
    """A hub without its thread, so that a test says when it reads."""

    def __init__(self):
        self.hub = Hub(self._deliver)
        self._events, self.ended = defaultdict(bytes), set()

    def _deliver(self, deliveries):
        for subscriber, events, last in deliveries:
            self._events[subscriber] += events
            if last:
                self.ended.add(subscriber)

    def open(self, person, table=None):
        device = Device.objects.get(user=person.id)
        return Watcher.of(table.row, device) if table else Inbox.of(device)

    def add(self, subscriber):
        self.hub.subscribe(subscriber)
        self.hub.work()
        return subscriber

    def watch(self, person, table=None):
        return self.add(self.open(person, table))

    def take(self, subscriber):
        return events_in(self._events.pop(subscriber, b""))


@pytest.fixture
def audience(monkeypatch):
    audience = Audience()
    monkeypatch.setattr(announce, "listeners", [audience.hub.on_news])
    return audience


@pytest.fixture
def table(ada, bob):
    return Table(ada, bob, position=LADDER, public=True)


def climb(table, *cards):
    return [ok(table.play(table.on_turn(), card)) for card in cards]


def test_a_stream_starts_with_the_current_view(table, ada):
    climb(table, "3C", "4D")
    view = table.view(ada)
    assert opening(ada, table) == [("game", view["revision"], view)]


def test_a_resume_starts_with_each_move_since_and_then_any_other_change(table, ada):
    first, second, third = climb(table, "3C", "4D", "5C")
    assert versions(opening(ada, table, first["revision"])) == [2, 3]
    assert opening(ada, table, third["revision"]) == []

    ok(ada.put("/me/name", {"name": "Lovelace"}))
    events = opening(ada, table, first["revision"])
    assert versions(events) == [2, 3, 3]
    assert [event.id - second["revision"] for event in events] == [0, 1, 2]
    assert events[-1].data == table.view(ada)
    for event in events:
        check_value("A view", {"$ref": "#/components/schemas/Game"}, event.data)


@pytest.mark.parametrize("future", [99, 10**25])
def test_a_resume_from_the_future_starts_with_the_current_view(table, ada, future):
    assert opening(ada, table, future) == opening(ada, table)


@pytest.mark.parametrize("junk", ["x", "-1", "1.5", "1, 2", "²", "9" * 5000])
def test_a_resume_from_junk_is_refused_by_name(table, ada, junk):
    response = ada.get(f"{table.path}/stream", headers={"Last-Event-ID": junk})
    assert refusal(response) == "invalid /Last-Event-ID"


def test_a_resume_from_a_cancelled_table_is_told_that_there_is_no_more(ada):
    table = Table(ada)
    ada.post(f"{table.path}/leave")
    [last] = opening(ada, table, 0)
    assert last.data["status"] == "cancelled"
    again = ada.get(f"{table.path}/stream", headers={"Last-Event-ID": str(last.id)})
    assert again.status_code == 204


def test_a_stream_needs_a_token_and_a_game_that_is_open_to_it(anonymous, ada, bob):
    path = f"{Table(ada).path}/stream"
    assert refusal(anonymous.get(path)) == "not_authenticated"
    assert refusal(anonymous.get("/me/stream")) == "not_authenticated"
    assert refusal(bob.get(path)) == "not_found"


@pytest.fixture(params=["this process", "another process"])
def mover(request, audience, monkeypatch):
    """Where moves are made. Another process's news comes as it would through Redis."""

    def send(message, subjects):
        publication = orjson.dumps([message])
        assert not re.search(rb'"[2-9TJQKA][CDHS]"', publication)
        [news] = announce.read(publication)
        audience.hub.on_news(news)

    if request.param == "another process":
        announce.listeners.clear()
        monkeypatch.setattr(announce.relay, "send", send)
    return request.param


def test_a_move_costs_one_query_at_most_however_many_watch(
    audience, mover, table, ada, bob, cy, django_assert_num_queries
):
    watchers = {person: audience.watch(person, table) for person in (ada, bob, cy)}
    inbox = audience.watch(bob)
    climb(table, "3C")
    with django_assert_num_queries(1 if mover == "another process" else 0):
        audience.hub.work()
    for person, watcher in watchers.items():
        assert [event.data for event in audience.take(watcher)] == [table.view(person)]
    assert [event.data for event in audience.take(inbox)] == ok(bob.get("/games"))["results"]


def test_nothing_is_read_when_nobody_watches(audience, table, ada, cy, django_assert_num_queries):
    audience.watch(cy)
    audience.hub.unsubscribe(audience.watch(ada, table))
    climb(table, "3C")
    with django_assert_num_queries(0):
        audience.hub.work()


def test_changes_that_are_read_together_give_the_deal_and_each_move(audience, mover, ada, bob):
    table = Table(ada, players=2)
    watcher = audience.watch(ada, table)
    dealt = ok(table.join(bob))
    for person in (ada, bob):
        ok(table.move(person, "ready"))
    audience.hub.work()
    events = audience.take(watcher)
    assert versions(events) == [0, 1, 2]
    assert events[0].id == dealt["revision"]
    assert {event.data["you"] for event in events} == {1 - dealt["you"]}


def test_news_that_comes_out_of_order_gives_each_move_once_and_in_order(audience, table, ada):
    watcher, inbox, news = audience.watch(ada, table), audience.watch(ada), []
    announce.listeners[:] = [news.append]
    climb(table, "3C", "4D", "5C")
    for late in reversed(news):
        audience.hub.on_news(late)
    audience.hub.work()
    assert versions(audience.take(watcher)) == [1, 2, 3]
    assert versions(audience.take(inbox)) == [3]


def test_the_move_that_ends_a_game_streams_what_is_stored(audience, mover, ada, bob):
    table = Table(ada, bob, rated=True).begin()
    watcher = audience.watch(ada, table)
    assert bob.delete("/me").status_code == 204  # It resigns, and then takes the name off.
    audience.hub.work()
    assert audience.take(watcher)[-1].data == table.view(ada)


def test_a_stream_that_was_slow_to_open_misses_nothing_and_repeats_nothing_for_others(
    audience, table, ada, bob
):
    prompt, slow = audience.watch(ada, table), audience.open(bob, table)
    climb(table, "3C", "4D")
    audience.hub.work()
    audience.add(slow)
    climb(table, "5C")
    audience.hub.work()
    assert versions(audience.take(prompt)) == versions(audience.take(slow)) == [1, 2, 3]


def test_a_spectator_who_sits_down_gets_their_hand(audience, ada, bob):
    table = Table(ada, position=LADDER, public=True)
    watcher = audience.watch(bob, table)
    joined = ok(table.join(bob))
    audience.hub.work()
    assert [event.data for event in audience.take(watcher)] == [joined]


def test_the_check_finds_what_no_message_told(audience, table, ada, bob, cy):
    lobby = Table(ada, cy, players=3)
    watcher, inbox, leaving = audience.watch(ada, table), audience.watch(cy), audience.watch(bob)
    announce.listeners.clear()
    climb(table, "3C", "4D")
    bob.post("/auth/logout")
    cy.post(f"{lobby.path}/leave")
    brief = Table(cy, ada)
    ok(brief.move(cy, "resign"))
    Invitation.objects.create(game=lobby.row, user_id=cy.id, sender_id=ada.id)

    audience.hub.check()
    assert versions(audience.take(watcher)) == [1, 2]
    assert audience.ended == {leaving}
    told = {event.name: event.data for event in audience.take(inbox)}
    assert told["removed"] == {"id": lobby.id}
    assert (told["summary"]["id"], told["summary"]["status"]) == (brief.id, "finished")
    assert told["invitation"]["game"] == lobby.id

    audience.hub.check()
    assert audience.take(watcher) == audience.take(inbox) == []


@pytest.mark.parametrize("step", ["work", "check"])
def test_an_import_reaches_its_owners_inbox_once(audience, table, ada, cy, step):
    ok(table.move(ada, "resign"))
    inbox = audience.watch(cy)
    if step == "check":
        announce.listeners.clear()
    ok(cy.post("/replays", ok(ada.get(f"{table.path}/export"))))
    getattr(audience.hub, step)()
    assert [event.data for event in audience.take(inbox)] == ok(cy.get("/games"))["results"]
    audience.hub.check()
    assert audience.take(inbox) == []


def test_a_game_that_is_broken_or_gone_ends_only_its_own_streams(audience, table, ada, bob):
    broken, gone = Table(ada, bob), Table(ada, bob)
    watchers = [audience.watch(ada, one) for one in (broken, gone, table)]
    Game.objects.filter(pk=broken.id).update(revision=99, snapshot_data={})
    gone.row.delete()
    climb(table, "3C")
    audience.hub.check()
    assert audience.ended == set(watchers[:2])
    assert versions(audience.take(watchers[2])) == [1]


@pytest.mark.parametrize("junk", [b"", b"x" * 40, b"7", b'[["Revoked", [1]], 7]'])
def test_a_message_of_an_unknown_form_is_ignored(junk):
    assert list(announce.read(junk)) == []
