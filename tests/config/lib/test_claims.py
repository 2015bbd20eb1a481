from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Revocation
from config.lib.claims import Backoff, claim, for_a_while, try_due
from tests.client import together

BACKOFF = Backoff(timedelta(seconds=10), longest=timedelta(seconds=30))
ROWS = Revocation.objects.all()


def due(*seconds_ago):
    now = timezone.now()
    return [ROWS.create(expires_at=now, due_at=now - timedelta(seconds=ago)) for ago in seconds_ago]


def test_the_wait_doubles_up_to_its_limit():
    waits = [BACKOFF.after(attempts).seconds for attempts in (0, 1, 2, 5000)]
    assert waits == [10, 20, 30, 30]


def test_a_batch_is_the_rows_that_have_been_due_longest(db):
    newer, oldest, older, _ = due(1, 3, 2, -60)
    assert claim(ROWS, BACKOFF, batch=2) == [oldest, older]
    assert claim(ROWS, BACKOFF, batch=2) == [newer]


def test_a_row_that_fails_holds_up_no_other_and_waits(db, caplog):
    bad, _ = due(2, 1)
    assert try_due(ROWS, lambda row: 1 / (row != bad) and row.delete(), BACKOFF, batch=5) == 2
    assert [(row, row.attempts) for row in ROWS.all()] == [(bad, 1)]
    assert "ZeroDivisionError" in caplog.text
    assert try_due(ROWS, pytest.fail, BACKOFF, batch=5) == 0


def test_sweeps_at_the_same_moment_share_no_row(transactional_db):
    rows = due(*range(1, 21))
    batches = together(*[lambda: claim(ROWS, BACKOFF, batch=5)] * 4)
    assert sorted(row.pk for batch in batches for row in batch) == [row.pk for row in rows]


def test_with_nothing_due_it_only_reads(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert claim(ROWS, BACKOFF, batch=5) == []


@pytest.mark.parametrize(("seconds", "more", "left"), [(3, True, 2), (60, False, 0)])
def test_batches_go_on_until_the_work_or_the_time_runs_out(clock, seconds, more, left):
    batches = [1] * 5

    def do_batch():
        clock.passes(seconds=1)
        return batches and batches.pop()

    assert (for_a_while(seconds, do_batch), len(batches)) == (more, left)
