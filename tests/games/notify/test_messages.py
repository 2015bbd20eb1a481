import pytest

from games.models import Push
from games.notify import routing
from tests.games.tables import Table
from tests.games.test_messages import mark, say

pytestmark = pytest.mark.usefixtures("firebase")


@pytest.fixture
def lobby(ada, bob):
    return Table(ada, bob, players=3)


def test_a_burst_of_messages_makes_one_push_to_the_others(after, lobby, ada):
    say(lobby, ada, "one", "two")
    assert after(5) == [("bob", "message")]
    assert after(3600) == []


def test_someone_who_has_read_it_or_blocked_its_author_is_not_disturbed(after, lobby, ada, bob):
    mark(lobby, bob, *say(lobby, ada, "Seen"))
    assert after(5) == []
    bob.put(f"/me/blocks/{ada.id}")
    say(lobby, ada, "Hidden")
    assert after(5) == []


def test_a_message_during_a_delivery_keeps_its_push(after, lobby, ada, bob, monkeypatch):
    mark(lobby, bob, *say(lobby, ada, "Seen"))
    with monkeypatch.context() as patch:
        patch.setattr(routing, "news_of", lambda *_: say(lobby, ada, "New") and None)
        assert after(5) == []
    assert Push.objects.count() == 1
    assert after(5) == [("bob", "message")]


def test_the_push_holds_no_text_and_leaves_the_notice_of_a_turn_alone(
    after, firebase, lobby, ada, monkeypatch
):
    monkeypatch.setattr(firebase, "take", lambda: firebase.messages)
    say(lobby, ada, "between us")
    [push] = after(5)
    assert push["notification"]["body"] == "You have a new message."
    assert "between us" not in str(push)
    assert push["android"]["notification"]["tag"] == f"m{lobby.row.pk.hex[1:]}"


def test_a_blocked_players_messages_do_not_ring_for_a_friends_unread_one(after, person, ada, bob):
    pest = person("Pest")
    table = Table(ada, bob, pest, players=4)
    bob.put(f"/me/blocks/{pest.id}")
    rings = []
    for author in ada, pest, pest, pest:
        say(table, author, "Hello")
        rings += [push for push in after(10) if push[0] == "bob"]
    assert rings == [("bob", "message")]
