"""The id of a guest who has since logged in stands for their account."""

import pytest

from tests.client import Client, refusal
from tests.games.friends import LOGIN, group, inbox, invited, played, register
from tests.games.tables import Table, ok

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def dee(anonymous):
    return register(anonymous)


@pytest.fixture(params=["moved", "yet to move"])
def log_in(request, dee, monkeypatch):
    """A guest logs in as Dee. Their seats and invitations follow in a job, which may be late."""

    def log_in(guest):
        with monkeypatch.context() as patch:
            if request.param == "yet to move":
                patch.setattr("accounts.actions.jobs.begin", lambda job: None)
            return Client.signed_in(guest.post("/auth/login", LOGIN))

    return log_in


def blocked(person):
    return [row["user"] for row in ok(person.get("/me/blocks"))["results"]]


def test_blocking_and_unblocking(ada, bob, dee, log_in):
    table = Table(ada, public=True)
    log_in(bob)
    assert ada.put(f"/me/blocks/{bob.id}").status_code == 204
    assert (blocked(ada), refusal(table.join(dee))) == ([dee.id], "table_full")
    ada.put(f"/me/blocks/{dee.id}")
    assert ada.delete(f"/me/blocks/{bob.id}").status_code == 204
    assert blocked(ada) == []


def test_reporting_a_message(ada, bob, dee, log_in):
    table = Table(ada, bob)
    ok(bob.post(f"{table.path}/messages", {"text": "Rude words"}))
    log_in(bob)
    report = {"user": bob.id, "reason": "Rude.", "game": table.id, "message": 1}
    assert ok(ada.post("/reports", report))["user"] == dee.id


def test_inviting_and_withdrawing(ada, bob, dee, log_in):
    Table(ada, bob)
    earlier, table = group(ada, bob), Table(ada)
    log_in(bob)
    assert ada.delete(f"{earlier.path}/invitations/{bob.id}").status_code == 204
    ok(ada.post(f"{table.path}/invitations", {"user": bob.id}))
    assert (invited(earlier), [row["game"] for row in inbox(dee)]) == ([], [table.id])


def test_a_new_table_holds_one_seat_for_both_ids(ada, bob, dee, log_in):
    Table(ada, bob)
    log_in(bob)
    table = group(ada, bob, dee)
    assert (len(table.view()["seats"]), invited(table)) == (2, [("Dee", "pending")])


def test_kicking(ada, bob, dee, log_in):
    table = Table(ada, bob, players=3)
    log_in(bob)
    for _ in range(2):
        view = ok(ada.post(f"{table.path}/kick", {"user": bob.id}))
        assert [seat["name"] for seat in view["seats"]] == ["Ada", None, None]
    assert refusal(table.join(dee)) == "forbidden"


def test_ones_own_former_id_is_oneself(bob, dee):
    ok(bob.post("/auth/login", LOGIN))
    assert refusal(dee.put(f"/me/blocks/{bob.id}")) == "invalid /user"
    assert refusal(dee.post("/reports", {"user": bob.id, "reason": "Me."})) == "invalid /user"
    assert refusal(dee.post(f"{Table(dee).path}/kick", {"user": bob.id})) == "invalid /user"
    assert refusal(dee.post("/games", {"invite": [bob.id]})) == "invalid /invite"


@pytest.mark.parametrize("path", ["/users/{}", "/users/{}/ratings", "/games?opponent={}"])
def test_reading(ada, bob, dee, path):
    played(ada, bob, rated=True)
    ok(bob.post("/auth/login", LOGIN))
    answer = ok(ada.get(path.format(bob.id)))
    assert answer == ok(ada.get(path.format(dee.id)))
    assert answer.get("results") != []
