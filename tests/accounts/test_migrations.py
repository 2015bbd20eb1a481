from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.models import Block, Job, Report, User
from tests.accounts.conftest import reset
from tests.migrating import stored_before

pytestmark = pytest.mark.migrates


def test_a_merge_and_a_deletion_from_before_there_were_jobs_are_resumed(job_step, clock):
    merges = job_step("merge")
    with stored_before("accounts", "0002") as model:
        users = model("User").objects
        guest = users.create(merged_into=users.create(username="ada"))
        closed = users.create(is_active=False, deleting_since=timezone.now())
    clock.after(seconds=1)
    assert [merge["user"].id for merge in merges] == [guest.id]
    assert not Job.objects.exists()
    assert not User.objects.filter(pk=closed.pk).exists()


def test_addresses_and_names_follow_todays_rules(transactional_db, anonymous, keys, reset_key):
    now = timezone.now()
    with stored_before("accounts", "0010") as model:
        users = model("User").objects
        users.create(username="bea@example.com", name="Bea@example.com", email="Bea@Example.com")
        users.create(username="cy@example.com", name="Cy", email="cy@bücher.example")
        users.create(username="dee7", name="Dee7", email="dee@straße.example")
        users.update(email_confirmed=True, password=make_password(None))
        model("AddressChange").objects.create(
            user=users.create(username="ada", name="Ada", email="borrower@example.com"),
            settled="ada@example.com",
            device_id=users.first().pk,
            began_at=now,
            resets_from=now,
            settles_at=now + timedelta(days=1),
        )
    ada, bea, cy, dee = User.objects.order_by("username")
    assert ("@" in bea.name, cy.name, dee.name) == (False, "Cy", "Dee7")
    assert [user.email_confirmed for user in (bea, cy, dee)] == [True, True, False]
    assert reset(anonymous, *keys("ada@example.com", "changed")).status_code == 204
    assert User.objects.get(pk=ada.pk).email == "ada@example.com"
    assert reset_key("Bea@example.com")
    assert reset_key("cy@xn--bcher-kva.example")


def test_blocks_and_reports_of_a_former_id_reach_the_account(transactional_db):
    with stored_before("accounts", "0012") as model:
        users = model("User").objects
        ada, bob, dee = (users.create(username=name) for name in ("ada", "bob", "dee"))
        guest = users.create(merged_into=dee)
        for blocker, blocked in (ada, guest), (bob, guest), (bob, dee), (dee, guest):
            model("Block").objects.create(blocker=blocker, blocked=blocked)
        model("Report").objects.create(reporter=ada, user=guest, reason="Rude.")
    pairs = Block.objects.values_list("blocker__username", "blocked__username")
    assert sorted(pairs) == [("ada", "dee"), ("bob", "dee")]
    assert Report.objects.get().user_id == dee.pk
