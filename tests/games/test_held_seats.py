"""Tables for a group: a name, invitations by id, and seats that are kept."""

import pytest

from games.models import Game
from tests.client import Client, refusal
from tests.games.friends import LOGIN, decline, group, inbox, invited, played, register
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture(autouse=True)
def _they_have_met(ada, bob, cy):
    Table(ada, bob, cy)


def withdraw(table, caller, person):
    return caller.delete(f"{table.path}/invitations/{person.id}")


def test_a_tables_name_is_shown_wherever_the_table_is(anonymous, ada, bob):
    table = group(ada, bob, name=" <b>Friday</b> ", public=True, rated=True)
    preview = ok(anonymous.get(f"/invites/{table.code}"))
    listed = [ok(ada.get(path))["results"][0] for path in ("/games", "/tables")]
    shown = [table.view(), preview, inbox(bob)[0]["table"], *listed]
    assert {(row["name"], row["rated"]) for row in shown} == {("<b>Friday</b>", True)}


@pytest.mark.parametrize("name", ["x" * 41, "\u2065", "a\nb", "a\u202eb", "Shithead club", 7])
def test_a_tables_name_follows_the_rule_for_peoples(ada, name):
    assert refusal(ada.post("/games", {"name": name})) == "invalid /name"


@pytest.mark.parametrize("unset", [{"name": None, "invite": None}, {"name": "", "invite": []}])
def test_unset_fields_open_the_same_table_as_absent_ones(ada, unset):
    key = {"Idempotency-Key": "once"}
    view = ok(ada.post("/games", {}, headers=key))
    assert (view["name"], view["invited"]) == (None, [])
    assert ok(ada.post("/games", unset, headers=key)) == view


def test_a_retry_invites_once_and_other_guests_are_another_table(ada, bob, cy):
    def create(**body):
        body = {"invite": [bob.id], "name": "Friday"} | body
        return ada.post("/games", body, headers={"Idempotency-Key": "once"})

    assert ok(create())["id"] == ok(create())["id"]
    assert len(inbox(bob)) == 1
    assert refusal(create(invite=[cy.id])) == refusal(create(name="Monday")) == "key_reused"


def test_the_table_fits_its_guests_and_deals_when_they_have_come(ada, bob, cy):
    table = group(ada, cy, bob, cy, bots=["easy"])
    assert len(table.view()["seats"]) == 4
    assert invited(table) == [("Cy", "pending"), ("Bob", "pending")]
    ok(bob.post("/games/join", {"id": table.id}))
    assert invited(table, bob) == [("Cy", "pending")]
    view = ok(table.join(cy))
    assert (view["status"], view["invited"]) == ("setup", [])


def test_whom_a_new_table_cannot_invite(ada, bob, cy, person):
    def refused(*people, **body):
        return refusal(ada.post("/games", {"invite": [one.id for one in people], **body}))

    assert refused(bob, person()) == "not_found"
    assert refused(bob, ada) == "invalid /invite"
    assert refused(bob, cy, players=2) == "invalid /invite"
    assert refused(bob, cy, position=position("3C", "4C")) == "invalid /invite"
    assert refused(bob, bots=["easy"] * 8) == "invalid /invite"
    cy.post("/auth/logout")
    assert refused(bob, cy) == "not_found"
    assert (Game.objects.count(), inbox(bob)) == (1, [])


def test_a_new_tables_invitations_count_towards_the_rate(ada, bob, cy, rates):
    rates(invitations=3)
    group(ada, bob, cy)
    assert refusal(ada.post("/games", {"invite": [bob.id, cy.id]})) == "rate_limited"
    ok(ada.post("/games"))


def test_nobody_else_takes_a_held_seat_or_sees_whose_it_is(ada, bob, person):
    table, stranger = group(ada, bob, players=3, public=True), person()
    ok(table.join(person()))
    assert refusal(table.join(stranger)) == "table_full"
    assert refusal(stranger.post("/games/join", {"id": table.id})) == "table_full"
    assert invited(table, stranger) == []
    free = [ok(one.get("/tables"))["results"][0]["open_seats"] for one in (stranger, bob)]
    assert free == [0, 1]
    assert ok(table.join(bob))["status"] == "setup"


def test_declining_frees_the_seat_and_tells_the_lobby(ada, bob, cy):
    table = group(ada, bob)
    before = table.view()["revision"]
    assert decline(bob).status_code == 204
    assert (invited(table), table.view()["revision"]) == ([("Bob", "declined")], before + 1)
    assert ok(table.join(cy))["status"] == "setup"


def test_someone_who_declined_can_be_asked_again(ada, bob):
    table = group(ada, bob)
    decline(bob)
    ok(ada.post(f"{table.path}/invitations", {"user": bob.id}))
    assert (invited(table), len(inbox(bob))) == ([("Bob", "pending")], 1)


def test_declining_an_invitation_by_username_changes_nothing_that_the_sender_sees(anonymous, ada):
    dee, table = register(anonymous), Table(ada)
    ok(ada.post(f"{table.path}/invitations", {"username": "dee"}))
    before = table.view()
    assert decline(dee).status_code == 204
    assert (table.view(), invited(table)) == (before, [("Dee", "pending")])


def test_across_a_block_the_seat_is_held_and_the_answer_never_comes(ada, bob, cy):
    bob.put(f"/me/blocks/{ada.id}")
    table = group(ada, bob)
    assert (invited(table), inbox(bob)) == ([("Bob", "pending")], [])
    assert refusal(table.join(cy)) == "table_full"


def test_the_host_or_the_sender_withdraws_an_invitation(ada, bob, cy, person):
    table = group(ada, bob, cy)
    ok(table.join(bob))
    assert refusal(withdraw(table, bob, cy)) == "forbidden"
    assert [withdraw(table, ada, cy).status_code for _ in range(2)] == [204, 204]
    assert (invited(table), inbox(cy)) == ([], [])
    ok(bob.post(f"{table.path}/invitations", {"user": cy.id}))
    assert withdraw(table, bob, cy).status_code == 204
    assert ok(table.join(person()))["status"] == "setup"


def test_an_id_reaches_only_someone_met_at_a_table(ada, person):
    table = Table(ada)
    assert refusal(ada.post(f"{table.path}/invitations", {"user": person().id})) == "not_found"


def test_a_held_seat_follows_a_guest_into_their_account(anonymous, ada, bob, cy):
    register(anonymous)
    table = group(ada, bob)
    dee = Client.signed_in(bob.post("/auth/login", LOGIN))
    assert invited(table) == [("Dee", "pending")]
    assert refusal(table.join(cy)) == "table_full"
    assert ok(dee.post("/games/join", {"id": table.id}))["status"] == "setup"


@pytest.mark.parametrize("call", ["POST /auth/logout", "DELETE /me"])
def test_whoever_can_never_come_back_leaves_every_lobby(ada, bob, cy, call):
    held, joined, hosted = group(ada, bob), Table(ada, bob, players=3), Table(bob, ada, players=3)
    quick = Table.quick(bob)
    method, path = call.split()
    assert getattr(bob, method.lower())(path).status_code == 204
    assert invited(held) == []
    assert ok(held.join(cy))["status"] == "setup"
    assert [seat["name"] for seat in joined.view()["seats"]] == ["Ada", None, None]
    assert (hosted.row.status, quick.row.status) == ("cancelled", "cancelled")
    assert ok(ada.post("/games/quick"))["status"] == "lobby"


def test_quick_match_passes_over_a_guest_whom_no_job_has_removed(ada, bob, monkeypatch):
    Table.quick(bob)
    monkeypatch.setattr("accounts.actions.jobs.begin", lambda job: None)
    bob.post("/auth/logout")
    assert [seat["name"] for seat in Table.quick(ada).view()["seats"]] == ["Ada", None]


def test_an_account_that_logs_out_keeps_its_seats(anonymous, ada):
    dee = register(anonymous)
    played(ada, dee)
    held, quick = group(ada, dee), Table.quick(dee)
    dee.post("/auth/logout")
    assert (invited(held), quick.row.status) == ([("Dee", "pending")], "lobby")


def test_a_stranger_cannot_shut_an_invited_person_out_by_a_block(ada, bob, cy):
    played(ada, bob)
    bob.put(f"/me/blocks/{cy.id}")
    table = group(ada, bob, public=True, players=3)
    assert refusal(cy.post("/games/join", {"id": table.id})) == "table_full"
    assert ok(bob.post("/games/join", {"id": table.id}))["you"] == 1


def test_a_spectator_sees_how_many_seats_are_held_but_not_for_whom(ada, bob, cy):
    played(ada, bob)
    table = group(ada, bob, public=True)
    assert (table.view(cy)["held_seats"], table.view(cy)["invited"]) == (1, [])
    decline(bob)
    assert table.view(cy)["held_seats"] == 0
