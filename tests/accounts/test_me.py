from functools import partial

import pytest
from django.apps import apps

from accounts import signals
from accounts.models import Report, User
from tests.accounts.conftest import ADA, PROOF
from tests.client import refusal, together

FAMILY = "\U0001f469\u200d\U0001f467"


@pytest.mark.parametrize("name", ["Zoë", "李", "<img src=x onerror=f()>", FAMILY, "x" * 40])
def test_a_name_is_any_printable_text(ada, name):
    assert ada.put("/me/name", {"name": f" {name} "}).json()["name"] == name
    assert ada.get("/me").json()["name"] == name


@pytest.mark.parametrize(
    "name",
    ["", " ", "x" * 41, "a\nb", "a\x1bb", "a\u202eb", "a\u2066b", "a\u2028b", "\u3164", "SHITHEAD"],
    ids=ascii,
)
def test_an_unfit_name_is_refused_and_nothing_changes(ada, anonymous, name):
    before = ada.get("/me").json()
    assert refusal(anonymous.post("/auth/guest", {"name": name})) == "invalid /name"
    assert refusal(ada.put("/me/name", {"name": name})) == "invalid /name"
    assert ada.get("/me").json() == before


def test_a_new_name_is_announced_after_commit(job_step, ada):
    renames = job_step("rename")
    for _ in range(2):
        ada.put("/me/name", {"name": "Countess"})
    assert [(r["user"].name, r["in_transaction"]) for r in renames] == [("Countess", False)]


def test_deleting_signs_every_device_out_and_frees_the_username(
    listen, job_step, ada, tablet, anonymous
):
    deletions, revocations = job_step("delete"), listen(signals.devices_revoked)
    assert ada.delete("/me", PROOF).status_code == 204
    assert [(str(d["user"].id), d["in_transaction"]) for d in deletions] == [(ada.id, False)]
    assert len(revocations[0]["device_ids"]) == 2
    assert refusal(tablet.get("/me")) == "not_authenticated"
    assert refusal(anonymous.post("/auth/login", ADA)) == "bad_credentials"
    assert anonymous.post("/auth/register", ADA).status_code == 201


def test_after_deleting_nothing_stored_names_the_person_but_report_texts(ada, person, staff):
    bo, as_guest = person("Bo"), person("Lovelace on holiday")
    as_guest.post("/auth/login", ADA)
    ada.put("/me/email", {"email": "lovelace@example.com"} | PROOF)
    ada.put("/me/push", {"token": "lovelace-phone"})
    ada.put(f"/me/blocks/{bo.id}")
    bo.put(f"/me/blocks/{ada.id}")
    ada.post("/reports", {"user": bo.id, "reason": "Slow."})
    bo.post("/reports", {"user": ada.id, "reason": "Rude."})
    staff.do("user", ada.id, "rename", name="Lady Lovelace")

    ada.delete("/me", PROOF)

    stored = str([list(model._base_manager.values()) for model in apps.get_models()]).lower()
    for trace in ("lovelace", "ada@", "'ada'", ada.id, as_guest.id):
        assert trace not in stored
    assert {report.reason for report in Report.objects.all()} == {"Slow.", "Rude."}


def test_an_interrupted_deletion_shuts_the_door_and_is_resumed(job_step, ada, anonymous, clock):
    job_step("delete", fail=True)
    assert ada.delete("/me", PROOF).status_code == 204
    assert refusal(ada.get("/me")) == "not_authenticated"
    assert refusal(anonymous.post("/auth/login", ADA)) == "bad_credentials"

    clock.after(seconds=1)
    assert User.objects.exists(), "a deletion that may still be running is left alone"
    clock.after(seconds=10)
    assert not User.objects.exists()


def test_a_deletion_racing_the_users_other_requests_leaves_nothing(ada, person, transactional_db):
    bo = person()
    answers = together(
        partial(ada.delete, "/me", PROOF),
        partial(ada.delete, "/me", PROOF),
        partial(ada.put, "/me/name", {"name": "Back again"}),
        partial(ada.put, f"/me/blocks/{bo.id}"),
        partial(bo.put, f"/me/blocks/{ada.id}"),
        partial(bo.post, "/reports", {"user": ada.id, "reason": "Rude."}),
    )
    assert sorted(answer.status_code for answer in answers[:2]) == [204, 401]
    assert all(answer.status_code < 500 for answer in answers)
    assert [str(user.id) for user in User.objects.all()] == [bo.id]
