from uuid import uuid4

from accounts.actions import safety
from accounts.models import Report, User
from accounts.queries import blocked_either_way
from tests.accounts.conftest import ADA
from tests.client import refusal


def apart_from(client):
    return set(map(str, blocked_either_way(User.objects.get(id=client.id))))


def blocked_by(client):
    return [block["name"] for block in client.get("/me/blocks").json()["results"]]


def test_a_block_works_both_ways_but_only_the_blocker_knows(person):
    ada, bo, cy = person("Ada"), person("Bo"), person("Cy")
    for _ in range(2):
        assert ada.put(f"/me/blocks/{bo.id}").status_code == 204
    assert (apart_from(ada), apart_from(bo), apart_from(cy)) == ({bo.id}, {ada.id}, set())
    assert (blocked_by(ada), blocked_by(bo)) == (["Bo"], [])


def test_only_the_blocker_lifts_a_block(person):
    ada, bo = person(), person()
    ada.put(f"/me/blocks/{bo.id}")
    assert bo.delete(f"/me/blocks/{ada.id}").status_code == 204
    assert apart_from(ada) == {bo.id}
    assert ada.delete(f"/me/blocks/{bo.id}").status_code == 204
    assert apart_from(ada) == set()


def test_blocks_and_reports_need_someone_else(ada):
    for user, answer in [(ada.id, "invalid /user"), (uuid4(), "not_found")]:
        assert refusal(ada.put(f"/me/blocks/{user}")) == answer
        assert refusal(ada.post("/reports", {"user": user, "reason": "Rude."})) == answer


def test_blocks_are_limited(ada, person, monkeypatch):
    monkeypatch.setattr(safety, "MAX_BLOCKS", 1)
    bo = person()
    ada.put(f"/me/blocks/{bo.id}")
    assert refusal(ada.put(f"/me/blocks/{person().id}")) == "forbidden"
    assert ada.put(f"/me/blocks/{bo.id}").status_code == 204


def test_the_list_of_blocks_costs_two_queries(ada, person, django_assert_num_queries):
    for name in "ABC":
        ada.put(f"/me/blocks/{person(name).id}")
    with django_assert_num_queries(2):
        assert blocked_by(ada) == ["C", "B", "A"]


def test_blocks_and_reports_follow_a_guest_who_logs_in(ada, person):
    guest, bo, cy = person(), person(), person()
    for blocker, blocked in [(guest, bo), (ada, bo), (cy, guest), (guest, ada)]:
        blocker.put(f"/me/blocks/{blocked.id}")
    cy.post("/reports", {"user": guest.id, "reason": "Rude."})
    guest.post("/auth/login", ADA)
    assert apart_from(ada) == {bo.id, cy.id}
    assert str(Report.objects.get().user_id) == ada.id
