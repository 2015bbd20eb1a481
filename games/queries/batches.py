"""Reading many rows. One long read would block vacuuming and checkpoints."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet


def in_batches(rows: QuerySet[Any], order: str, size: int, *columns: str) -> Iterator[list[Any]]:
    """Each row is `order`, then the columns. A batch is one query, so no cursor stays open."""
    left = listed = rows.order_by(order).values_list(order, *columns)
    while batch := list(left[:size]):
        yield batch
        if len(batch) < size:
            return
        left = listed.filter(**{f"{order}__gt": batch[-1][0]})
