from uuid import UUID, uuid4

import pytest

from config.lib.http.json import dumps
from games.models import NoticeType
from games.news import announce
from games.notify import notices
from tests.games.tables import Table, ok
from tests.games.test_messages import say, send
from tests.games.test_streams import Audience

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def audience(monkeypatch):
    audience = Audience()
    monkeypatch.setattr(announce, "listeners", [audience.hub.on_news])
    return audience


def test_a_message_goes_to_the_own_streams_of_the_seated_and_no_other(audience, ada, bob, cy):
    table = Table(ada, bob, public=True)
    ok(send(table, ada, emote="hello"))  # A stream has no past.
    told = [audience.watch(ada), audience.watch(bob)]
    others = [audience.watch(cy), audience.watch(cy, table), audience.watch(bob, table)]
    message = ok(send(table, ada, emote="wow"))
    audience.hub.work()
    for inbox in told:
        assert audience.take(inbox) == [("message", None, {"game": table.id, **message})]
    assert [audience.take(other) for other in others] == [[], [], []]


def test_messages_whose_news_was_lost_come_once_and_in_order(audience, monkeypatch, ada, bob):
    table = Table(ada, bob)
    inbox = audience.watch(bob)
    monkeypatch.setattr(announce, "listeners", [])
    say(table, ada, "one", "two\n\nevent: forged")
    audience.hub.check()
    audience.hub.check()
    assert [it.data["text"] for it in audience.take(inbox)] == ["one", "two\n\nevent: forged"]


def test_a_blocked_persons_message_is_not_streamed(audience, ada, bob):
    table = Table(ada, bob)
    bob.put(f"/me/blocks/{ada.id}")
    inbox = audience.watch(bob)
    say(table, ada, "Hidden")
    audience.hub.work()
    assert audience.take(inbox) == []


def test_a_streamed_summary_counts_the_unread(audience, ada, bob):
    table = Table(ada, bob)
    say(table, ada, "Ready?")
    inbox = audience.watch(bob)
    ok(table.move(ada, "ready"))
    audience.hub.work()
    assert [it.data["unread"] for it in audience.take(inbox)] == [1]


def test_another_process_can_read_the_news_of_a_message():
    news = announce.MessageSent([uuid4()])
    assert list(announce.read(dumps([announce._message(news)]))) == [news]


@pytest.mark.parametrize("news_is_lost", [False, True])
def test_a_notice_goes_once_to_its_users_own_stream(audience, monkeypatch, ada, bob, news_is_lost):
    notices.tell(UUID(ada.id), NoticeType.STAFF, "A stream has no past.")
    own, other = audience.watch(ada), audience.watch(bob)
    if news_is_lost:
        monkeypatch.setattr(announce, "listeners", [])
    notices.tell(UUID(ada.id), NoticeType.STAFF, "Hello.")
    for _ in range(2):
        audience.hub.check() if news_is_lost else audience.hub.work()
    assert audience.take(own) == [("notice", None, ok(ada.get("/me/notices"))["results"][0])]
    assert audience.take(other) == []
