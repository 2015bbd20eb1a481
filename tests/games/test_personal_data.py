"""`GET /me/export`."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import Device, Identity, Transfer, User
from config.lib.http import downloads
from config.server import bridge
from games.models import Game
from games.presenters import personal_data as presenter
from games.queries import personal_data
from games.queries.personal_data import ACCOUNT, LEFT_OUT, SECTIONS
from tests.client import Client, refusal
from tests.games.tables import Table, ok, position, seat

LOGIN = {"username": "ada", "password": "ten burns the pile"}


def text_of(person):
    response = person.get("/me/export")
    assert (response.status_code, response.streaming) == (200, True)
    return response.getvalue().decode()


def export(person):
    return json.loads(text_of(person))


def finished(*people):
    table = Table(*people)
    ok(table.move(people[-1], "resign"))
    return table


def test_every_model_that_points_at_a_user_is_exported_or_has_a_reason():
    """Give a new one a line in `SECTIONS`, in games/queries/personal_data.py."""
    pointers = {
        (model, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is User
    }
    exported = {(section.model, section.owner) for section in SECTIONS.values()}
    assert pointers - exported == LEFT_OUT.keys()


def test_no_column_that_looks_like_a_way_in_is_exported():
    columns = [name for section in (ACCOUNT, *SECTIONS.values()) for name in section.columns]
    assert [name for name in columns if re.search("(hash|key|password|secret|token)$", name)] == []


def test_it_holds_the_account_and_no_way_into_it(ada, anonymous):
    ok(ada.post("/auth/register", LOGIN | {"email": "ada@example.com", "name": 'Zoë "A"'}))
    ada.put("/me/push", {"token": "push-address"})
    code = ok(ada.post("/auth/transfer", {"password": LOGIN["password"]}))["code"]
    Identity.objects.create(user_id=ada.id, provider="apple", subject="a1", refresh_token="fresh")

    text = text_of(ada)
    data = json.loads(text)
    assert list(data) == ["exported_at", "user", *SECTIONS, "games"]
    told = {"id": ada.id, "name": 'Zoë "A"', "username": "ada", "email": "ada@example.com"}
    assert told.items() <= data["user"].items()
    [device], [identity], [transfer] = data["devices"], data["identities"], data["transfers"]
    assert (device["push_kind"], identity["subject"]) == ("token", "a1")
    assert transfer["device"] == device["id"]
    for secret in (
        *(ada.token, code, "push-address", "fresh"),
        User.objects.get(pk=ada.id).password,
        Device.objects.get(user=ada.id).token_hash,
        Transfer.objects.get().code_hash,
    ):
        assert secret not in text


def test_it_holds_the_preferences_and_the_holidays(ada):
    ok(ada.patch("/me/preferences", {"time_zone": "Europe/Oslo", "quiet_from": "22:30"}))
    away = ok(ada.put("/me/away", {"until": (timezone.now() + timedelta(days=2)).isoformat()}))
    data = export(ada)
    [preferences], [holiday] = data["preferences"], data["holidays"]
    assert (preferences["time_zone"], preferences["quiet_from"]) == ("Europe/Oslo", "22:30:00")
    assert holiday["ends_at"] == away["until"]


def test_it_holds_what_the_user_said_and_did_and_nothing_of_the_others(ada, bob):
    table = Table(ada, bob)
    ok(ada.post(f"{table.path}/messages", {"text": "My Shithead\nturn"}))
    ok(bob.post(f"{table.path}/messages", {"text": "Words of his own"}))
    about_bob = {"user": bob.id, "reason": "Rude.", "game": table.id, "message": 2}
    assert ada.post("/reports", about_bob).status_code < 300
    assert bob.post("/reports", {"user": ada.id, "reason": "His complaint"}).status_code < 300
    bob.put(f"/me/blocks/{ada.id}")

    text = text_of(ada)
    data = json.loads(text)
    assert [message["text"] for message in data["messages"]] == ["My s***head\nturn"]
    assert [(report["user"], report["reason"]) for report in data["reports"]] == [(bob.id, "Rude.")]
    assert data["blocks"] == []
    assert "Words of his own" not in text
    assert "His complaint" not in text
    assert [block["blocked"] for block in export(bob)["blocks"]] == [ada.id]


def test_a_sender_does_not_learn_that_an_invitation_was_declined(ada, bob):
    ok(ada.post("/auth/register", LOGIN))
    invitation = ok(bob.post(f"{Table(bob).path}/invitations", {"username": "ada"}))
    [before] = export(bob)["invitations_sent"]
    ada.delete(f"/me/invitations/{invitation['id']}")
    assert export(bob)["invitations_sent"] == [before]
    assert [row["declined"] for row in export(ada)["invitations_received"]] == [True]


def test_a_hidden_invitation_does_not_give_a_block_away(ada, bob):
    ok(ada.post("/auth/register", LOGIN))
    ok(bob.post(f"{Table(bob).path}/invitations", {"username": "ada"}))
    bob.put(f"/me/blocks/{ada.id}")
    assert export(ada)["invitations_received"] == ok(ada.get("/me/invitations"))["results"] == []


def test_a_running_game_shows_only_the_cards_that_were_played(ada, bob):
    seats = seat("4C 9H 9C", face_down="KD"), seat("5S 6S 6C", face_down="QH")
    table = Table(ada, bob, position=position(*seats, draw="7D 8D JC AS"))
    ok(table.play(ada, "4C"))
    ok(table.play(bob, "5S"))

    text = text_of(ada)
    assert set(re.findall(r'"([2-9TJQKA][CDHS])"', text)) == {"4C", "5S"}
    [game] = json.loads(text)["games"]
    assert (game["record"], len(game["moves"])) == (None, 2)


def test_a_dealt_game_shows_neither_a_card_nor_the_salt(ada, bob):
    table = Table(ada, bob)
    text = text_of(ada)
    assert table.id in text
    assert table.row.salt not in text
    assert not [card for card in table.row.deck if f'"{card}"' in text]


def test_every_game_is_there_once_whatever_the_batches(ada, bob, monkeypatch):
    monkeypatch.setattr(personal_data, "GAMES_AT_ONCE", 2)
    for name, section in SECTIONS.items():
        monkeypatch.setitem(SECTIONS, name, replace(section, batch=2))
    ended = [finished(ada, bob) for _ in range(4)]
    record = ok(ada.get(f"{ended[0].path}/export"))
    imported, lobby, _ = ok(ada.post("/replays", record)), Table(ada), Table(bob)

    data = export(ada)
    seated = sorted(table.id for table in (*ended, lobby))
    assert [game["id"] for game in data["games"]] == [*seated, imported["id"]]
    assert [row["game"] for row in data["seats"]] == seated
    assert len(data["hosted"]) == 6
    assert next(game for game in data["games"] if game["id"] == ended[0].id)["record"] == record


def test_a_seat_that_stayed_with_a_merged_guest_is_the_users_too(ada, bob):
    ok(ada.post("/auth/register", LOGIN))
    table = finished(ada, bob)
    data = export(Client.signed_in(bob.post("/auth/login", LOGIN)))
    assert [guest["id"] for guest in data["merged_guests"]] == [bob.id]
    assert [row["user"] for row in data["seats"]] == [ada.id, bob.id]
    assert [game["id"] for game in data["games"]] == [table.id]


def test_it_has_a_rate_of_its_own(ada, bob, rates):
    rates(exports=1)
    export(ada)
    assert refusal(ada.get("/me/export")) == "rate_limited"
    assert export(bob)["user"]["id"] == bob.id


@pytest.fixture
def download(transactional_db, ada, bob, monkeypatch):
    """Gets three games through the bridge. `on_part(message, games_read)` is true to hang up."""
    monkeypatch.setattr(downloads, "PART_BYTES", 1)
    read, record_of = [], presenter.record_of
    monkeypatch.setattr(presenter, "record_of", lambda game: read.append(1) or record_of(game))
    for _ in range(3):
        finished(ada, bob)
    scope = {
        "method": "GET",
        "path": "/api/v1/me/export",
        "query_string": b"",
        "http_version": "1.1",
        "scheme": "http",
        "headers": [
            (b"authorization", f"Bearer {ada.token}".encode()),
            (b"accept-encoding", b"gzip"),
        ],
    }

    async def run(on_part):
        incoming = asyncio.Queue()
        incoming.put_nowait({"type": "http.request"})

        async def send(message):
            if on_part(message, len(read)):
                incoming.put_nowait({"type": "http.disconnect"})
                await asyncio.sleep(0)

        await bridge._serve(scope, incoming.get, send)
        return len(read)

    return lambda on_part: asyncio.run(run(on_part))


def test_the_server_sends_each_part_before_it_reads_the_next(download):
    sent = []
    download(lambda *seen: sent.append(seen))
    (start, _), *parts = sent
    headers = dict(start["headers"])
    assert headers[b"content-disposition"] == b'attachment; filename="palace-account.json"'
    assert headers[b"cache-control"] == b"no-store"
    assert {read for _, read in parts} == {0, 1, 2, 3}
    assert [part["more_body"] for part, _ in parts] == [True] * (len(parts) - 1) + [False]
    assert len(json.loads(b"".join(part["body"] for part, _ in parts))["games"]) == 3


def test_the_work_stops_when_the_client_hangs_up(download):
    assert download(lambda _, read: read == 1) == 1


def test_a_file_that_fails_half_way_never_looks_whole(download):
    Game.objects.update(options={"decks": "damaged", "powers": 7})
    sent = []
    with pytest.raises((AttributeError, KeyError, TypeError)):
        download(lambda message, _: sent.append(message))
    assert all(part["more_body"] for part in sent[1:])


def test_it_shows_ratings_as_the_user_sees_them(ada, bob):
    ok(Table(ada, bob, rated=True).begin().move(bob, "resign"))
    data = export(ada)
    [rating], [step], [own] = data["ratings"], data["rating_history"], data["seats"]
    assert (rating["rule_set"], rating["rating"]) == (step["rule_set"], step["rating"])
    assert (step["rule_set"], step["rating"]) == ("classic", 1105)
    assert (own["rating_before"], own["rating_after"]) == (1000, 1105)


def test_a_game_that_moves_during_the_export_lists_the_moves_up_to_its_version(
    ada, bob, monkeypatch
):
    table = Table(ada, bob, position=position("5H 6H", "9S 9D"))
    ok(table.play(ada, "5H"))
    as_read = table.row
    ok(table.play(bob, "9S"))
    monkeypatch.setattr(presenter, "every_game", lambda user: [as_read])
    [game] = export(ada)["games"]
    assert (game["version"], len(game["moves"])) == (1, 1)
