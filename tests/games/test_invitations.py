from functools import partial

import pytest

from accounts.models import User
from games.models import Game, Invitation
from games.news import announce
from tests.client import Client, refusal, together
from tests.games.friends import inbox
from tests.games.tables import Table, ok, position


@pytest.fixture
def dee(anonymous):
    body = {"username": "dee", "password": "a long password", "name": "Dee"}
    return Client.signed_in(anonymous.post("/auth/register", body))


@pytest.fixture
def told(monkeypatch, transactional_db):
    users = []

    def hear(news):
        if isinstance(news, announce.InboxChanged):
            users.append(str(news.user_id))

    monkeypatch.setattr(announce, "listeners", [hear])
    return users


def invite(table, sender, username="dee"):
    return sender.post(f"{table.path}/invitations", {"username": username})


def test_an_invitation_is_listed_and_announced_once_and_joining_accepts_it(told, ada, dee):
    table = Table(ada, players=3)
    response = invite(table, ada, " DEE ")
    assert response.status_code == 201
    assert inbox(dee) == [response.json()] == [ok(invite(table, ada))]
    assert (inbox(dee)[0]["sender_name"], inbox(dee)[0]["code"]) == ("Ada", table.code)
    assert told == [dee.id]
    assert ok(dee.post("/games/join", {"id": table.id}))["you"] == 1
    assert inbox(dee) == []


def test_only_its_recipient_declines_an_invitation(ada, dee):
    table = Table(ada)
    path = f"/me/invitations/{ok(invite(table, ada))['id']}"
    assert refusal(ada.delete(path)) == "not_found"
    assert dee.delete(path).status_code == 204
    assert inbox(dee) == []
    assert refusal(dee.post("/games/join", {"id": table.id})) == "not_found"


def test_invitations_end_with_the_lobby(ada, bob, dee):
    filled, cancelled = Table(ada), Table(ada)
    for table in filled, cancelled:
        ok(invite(table, ada))
    ok(filled.join(bob))
    ada.post(f"{cancelled.path}/leave")
    assert inbox(dee) == []
    assert refusal(invite(filled, ada)) == "already_started"


def test_who_cannot_be_invited(ada, dee):
    table = Table(ada, dee, players=3)
    assert refusal(invite(table, ada, "nobody")) == "not_found"
    assert refusal(invite(table, ada)) == "invalid /username"
    ok(ada.post(f"{table.path}/kick", {"user": dee.id}))
    assert refusal(invite(table, ada)) == "forbidden"
    quick = ok(ada.post("/games/quick"))["id"]
    assert refusal(ada.post(f"/games/{quick}/invitations", {"username": "dee"})) == "forbidden"


def test_a_blocked_sender_cannot_tell_and_does_not_stand_in_others_way(told, ada, bob, dee):
    table = Table(ada, bob, players=4)
    dee.put(f"/me/blocks/{ada.id}")
    first = invite(table, ada)
    assert (first.status_code, first.json()) == (201, ok(invite(table, ada)))
    assert (inbox(dee), told) == ([], [])
    ok(invite(table, bob))
    assert ([row["sender_name"] for row in inbox(dee)], told) == (["Bob"], [dee.id])
    assert ok(invite(table, ada)) == first.json()


def test_a_rematch_has_the_same_settings_and_invites_the_others(told, ada, bob):
    settings = {"rule_set": "wild", "turn_seconds": 600, "pace_seconds": 2, "public": True}
    table = Table(ada, bob, bots=["easy", "normal"], rules={"decks": 2}, **settings)
    assert refusal(bob.post(f"{table.path}/rematch")) == "not_finished"
    ok(table.move(bob, "resign"))
    view = ok(bob.post(f"{table.path}/rematch"))
    assert view.items() >= (settings | {"host": bob.id, "rules": table.view()["rules"]}).items()
    assert [seat["name"] for seat in view["seats"]] == ["Bob", None, "Bot 1", "Bot 2"]
    assert [seat["bot"] for seat in view["seats"]] == [None, None, "easy", "normal"]
    assert table.view()["rematch"] == view["id"] == inbox(ada)[0]["game"]
    assert told == [ada.id]
    assert ok(bob.post(f"{table.path}/rematch")) == view
    ok(table.move(ada, "resign"))
    assert ok(ada.post(f"{table.path}/rematch"))["status"] == "setup"


def test_a_blocked_player_cannot_follow_into_the_rematch(ada, bob):
    table = Table(ada, bob, position=position("3C", "4C"))
    table.play_out()
    ada.put(f"/me/blocks/{bob.id}")
    rematch = ok(ada.post(f"{table.path}/rematch"))["id"]
    assert inbox(bob) == []
    assert refusal(bob.post("/games/join", {"id": rematch})) == "not_found"
    assert refusal(bob.post(f"{table.path}/rematch")) == "table_full"


@pytest.mark.usefixtures("transactional_db")
def test_inviting_someone_whose_account_goes_meanwhile_finds_nobody(ada, dee, monkeypatch):
    table, gone = Table(ada), User.objects.get(pk=dee.id)
    User.objects.filter(pk=dee.id).delete()
    monkeypatch.setattr(User.objects, "get_by_natural_key", lambda username: gone)
    assert refusal(invite(table, ada)) == "not_found"


def test_a_cancelled_rematch_can_be_asked_for_again(ada, bob):
    table = Table(ada, bob, position=position("3C", "4C"))
    table.play_out()
    first = ok(ada.post(f"{table.path}/rematch"))["id"]
    ada.post(f"/games/{first}/leave")
    assert ok(bob.post(f"{table.path}/rematch"))["id"] == table.view()["rematch"] != first


@pytest.mark.usefixtures("transactional_db")
def test_simultaneous_rematches_give_one_game(person):
    people = [person() for _ in range(5)]
    table = Table(*people)
    for one in people[1:]:
        ok(table.move(one, "resign"))
    responses = together(*[partial(one.post, f"{table.path}/rematch") for one in people * 2])
    assert {ok(response)["id"] for response in responses} == {table.view()["rematch"]}
    assert sorted(Game.objects.values_list("status", flat=True)) == ["finished", "setup"]
    assert not Invitation.objects.exists()
