"""What happens to games when an account changes."""

import pytest
from django.apps import apps
from django.core import serializers

from accounts.models import User
from games.models import Rating
from tests.client import Client, refusal
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("transactional_db")

LOGIN = {"username": "lovelace", "password": "analytical engine"}


def test_registering_keeps_a_guests_games(ada, bob):
    table = Table(ada, bob)
    account = Client.signed_in(ada.post("/auth/register", LOGIN))
    assert table.view(account)["you"] == table.row.seat_of(table.row.host).number


def test_logging_in_brings_a_guests_games_but_for_tables_where_both_sit(anonymous, ada, bob):
    account = Client.signed_in(anonymous.post("/auth/register", LOGIN))
    hosted, both = Table(ada, players=3), Table(account, ada, position=position("3C", "4C"))
    playing = Table(bob, ada, position=position("3C", "4C"))
    merged = Client.signed_in(ada.post("/auth/login", LOGIN))
    assert hosted.view(merged)["host"] == account.id
    assert playing.view(merged)["seats"][1]["hand"] == ["4C"]
    assert [seat["hand"] for seat in both.view(merged)["seats"]] == [["3C"], None]


def test_a_guest_in_mid_merge_takes_no_seat_and_is_rated_as_the_account(anonymous, ada, bob):
    account = Client.signed_in(anonymous.post("/auth/register", LOGIN))
    table = Table(ada, bob, rated=True).begin()
    User.objects.filter(pk=ada.id).update(merged_into=account.id)
    assert refusal(ada.post("/games/quick")) == "not_authenticated"
    ok(table.move(bob, "resign"))
    assert {str(rating.user_id) for rating in Rating.objects.all()} == {account.id, bob.id}


def test_a_suspended_user_leaves_every_lobby(staff, ada, bob):
    hosted, joined = Table(ada, bob, players=3), Table(bob, ada, players=3)
    staff.do("user", ada.id, "suspend")
    assert hosted.view(bob)["status"] == "cancelled"
    assert [seat["name"] for seat in joined.view(bob)["seats"]] == ["Bob", None, None]


def test_a_new_name_is_a_new_revision_but_no_activity(ada, bob):
    table = Table(ada, bob, players=3)
    before = table.row
    ok(bob.put("/me/name", {"name": "Rob"}))
    assert table.view()["seats"][1]["name"] == "Rob"
    assert (table.row.revision, table.row.active_at) == (before.revision + 1, before.active_at)


def test_deleting_an_account_resigns_its_games_and_leaves_no_name(person, bob, cy):
    leaver = person("Zebulon")
    hosted, joined = Table(leaver, bob, players=3), Table(bob, leaver, players=3)
    playing = Table(leaver, bob, cy, position=position("3C", "4C", "5C"))
    finished = Table(leaver, bob, position=position("3C", "4C"))
    finished.play_out()
    assert leaver.delete("/me").status_code == 204

    assert hosted.view(bob)["status"] == "cancelled"
    assert [seat["name"] for seat in joined.view(bob)["seats"]] == ["Bob", None, None]
    assert (playing.view(bob)["turn"], playing.view(bob)["seats"][0]["place"]) == (1, 3)
    gone = finished.view(bob)["seats"][0]
    assert (gone["user"], gone["name"], gone["place"]) == (None, "Former player", 1)
    rows = [row for model in apps.get_models() for row in model._default_manager.all()]
    stored = serializers.serialize("json", rows)
    assert "Bob" in stored
    assert "Zebulon" not in stored
    assert leaver.id not in stored
