"""The one way to work through rows that are due. Such a row has `due_at` and `attempts`.

Postponing `due_at` claims a row, so it is handed out once, and again if its work is lost or fails.
Whoever finishes the work deletes the row or resets both fields.
"""

import logging
import random
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=Model)


class Backoff(NamedTuple):
    """The wait doubles with each attempt, so a row that keeps failing leaves room for others."""

    first: timedelta = timedelta(seconds=10)
    longest: timedelta = timedelta(hours=1)
    jitter: float = 0  # Up to this share is added, so that retries do not all come together.

    def after(self, attempts: int) -> timedelta:
        doubled = self.first * (1 << min(attempts, 20))
        return min(doubled, self.longest) * random.uniform(1, 1 + self.jitter)


def any_due(columns: Mapping[type[Model], str]) -> set[type[Model]]:
    """Those of the models that have a row whose time has come. One statement asks them all."""
    tables = (f'"{model._meta.db_table}" WHERE "{name}"' for model, name in columns.items())
    asks = ", ".join(f"EXISTS (SELECT 1 FROM {table} <= %s)" for table in tables)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {asks}", [now] * len(columns))
        return {model for model, due in zip(columns, cursor.fetchone(), strict=True) if due}


def claim(rows: QuerySet[Row], backoff: Backoff, batch: int) -> list[Row]:
    """Claim the rows that have been due longest, unless `rows` has an order of its own."""
    now = timezone.now()
    due = rows.filter(due_at__lte=now)
    if not due.exists():  # An idle sweep must not take SQLite's one write lock.
        return []
    if not due.ordered:
        due = due.order_by("due_at")
    with transaction.atomic():
        free = due.select_for_update(no_key=True, skip_locked=True, of=["self"])
        claimed: list[Any] = list(free[:batch])
        by_attempts = defaultdict(list)
        for row in claimed:
            by_attempts[row.attempts].append(row)
        for attempts, alike in by_attempts.items():
            due_at = now + backoff.after(attempts)
            stored = rows.model._default_manager.filter(pk__in=[row.pk for row in alike])
            stored.update(due_at=due_at, attempts=attempts + 1)
            for row in alike:
                row.due_at, row.attempts = due_at, attempts + 1
    return claimed


def try_due(
    rows: QuerySet[Row], attempt: Callable[[Row], object], backoff: Backoff, batch: int
) -> int:
    """Claim a batch and attempt each row, whatever becomes of the others. Return their number."""
    claimed = claim(rows, backoff, batch)
    for row in claimed:
        succeeds(partial(attempt, row), f"{type(row).__name__} {row.pk}")
    return len(claimed)


def for_a_while(seconds: float, do_batch: Callable[[], object]) -> bool:
    """Call `do_batch` until it finds nothing. Return True if the time ran out before that."""
    stop_at = timezone.now() + timedelta(seconds=seconds)
    while do_batch():
        if timezone.now() >= stop_at:
            return True
    return False


def succeeds(work: Callable[[], object], name: str) -> bool:
    """Do one piece of work among many. A failure is logged, so that the others can go on."""
    try:
        work()
    except (OperationalError, InterfaceError):
        raise  # Without the database, the others would fail too.
    except Exception:
        logger.exception("%s failed, and was passed over", name)
        return False
    return True
