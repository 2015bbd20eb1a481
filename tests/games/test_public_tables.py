import pytest

from games.models import Invitation
from tests.client import refusal
from tests.games.friends import decline, group, inbox
from tests.games.tables import Table, every_page, ok


def ids(person, query=""):
    return [row["id"] for row in every_page(person, f"/tables?limit=2&{query}")]


def test_public_tables_are_listed_newest_first_until_they_end(ada, bob, cy):
    waiting = Table(ada, public=True, players=3, rule_set="wild")
    dealt = Table(ada, bob, public=True)
    Table(ada)
    ada.post(f"{Table(ada, public=True).path}/leave")
    ok(Table(ada, bob, public=True).move(bob, "resign"))
    assert ids(cy) == [dealt.id, waiting.id]
    assert ids(cy, "status=lobby") == ids(cy, "rule_set=wild") == [waiting.id]
    assert ids(cy, "players=2") == [dealt.id]


def test_a_row_says_who_waits_and_keeps_the_invite_code_back(ada, bob):
    table = Table(ada, public=True, players=4, bots=["easy"], turn_seconds=60)
    response = bob.get("/tables")
    [row] = ok(response)["results"]
    assert (row["host_name"], row["open_seats"], row["turn_seconds"]) == ("Ada", 2, 60)
    assert [seat["name"] for seat in row["seats"]] == ["Ada", None, None, "Bot 1"]
    assert table.code not in response.text


@pytest.mark.parametrize("query", ["status=finished", "players=1", "rule_set=poker"])
def test_a_bad_filter_is_named(ada, query):
    assert refusal(ada.get(f"/tables?{query}")) == f"invalid /{query.partition('=')[0]}"


def offered(person, table):
    """Whether the table is listed as one to join, and the seats that its preview offers."""
    listed = table.id in ids(person, "status=lobby")
    return listed, ok(person.get(f"/invites/{table.code}"))["open_seats"]


def test_a_held_seat_is_offered_only_to_its_owner(anonymous, ada, bob, cy):
    Table(ada, bob)
    table = group(ada, bob, public=True)
    assert offered(anonymous, table) == offered(cy, table) == (False, 0)
    assert offered(bob, table) == (True, 1)
    assert ids(cy) == [table.id]  # It can still be watched.
    decline(bob)
    assert offered(cy, table) == (True, 1)


def test_a_hold_that_has_run_out_keeps_nobody_away(clock, ada, bob, cy):
    Table(ada, bob)
    table = group(ada, bob, public=True, players=4, bots=["easy"])
    assert offered(cy, table) == (True, 1)
    clock.move_to(Invitation.objects.get().held_until)
    assert offered(cy, table) == (True, 2)


def test_an_invitations_preview_leaves_out_the_seats_of_others(ada, bob, cy):
    Table(ada, bob, cy)
    group(ada, bob, cy)
    assert inbox(bob)[0]["table"]["open_seats"] == 1


def test_a_preview_ignores_a_revoked_token(ada, bob):
    table = Table(ada)
    bob.post("/auth/logout")
    assert ok(bob.get(f"/invites/{table.code}"))["open_seats"] == 1


def test_a_table_that_would_turn_the_caller_away_is_not_one_to_join(ada, bob, cy):
    kicked_from = Table(ada, bob, cy, public=True, players=4)
    ok(ada.post(f"{kicked_from.path}/kick", {"user": cy.id}))
    ok(ada.post(f"{kicked_from.path}/kick", {"user": bob.id}))
    Table(ada, bob)
    held = group(ada, bob, public=True, players=3)
    bob.put(f"/me/blocks/{cy.id}")
    assert (ids(cy, "status=lobby"), ids(bob, "status=lobby")) == ([], [held.id])
    assert ids(bob, f"status=lobby&id={kicked_from.id}") == []
    assert ids(bob, f"id={held.id}") == [held.id]
    assert ok(bob.get(f"/invites/{kicked_from.code}"))["open_seats"] == 0
