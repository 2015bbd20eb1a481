"""A page's rows, for queries, which know nothing of the request that asked for them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

Row = TypeVar("Row")


class Window(NamedTuple):
    """The part of a list that a request asks for."""

    place: Sequence[str] | None
    limit: int

    def of(self, rows: QuerySet[Any, Row], *ordering: str) -> QuerySet[Any, Row]:
        """The page's rows, and one more to tell whether another page follows."""
        later = rows.filter(_after(ordering, self.place)) if self.place else rows
        return later.order_by(*ordering)[: self.limit + 1]


def _after(ordering: Sequence[str], place: Sequence[str]) -> Q:
    name = ordering[0].removeprefix("-")
    past = "lt" if ordering[0].startswith("-") else "gt"
    beyond = Q((f"{name}__{past}", place[0]))
    if len(ordering) == 1:
        return beyond
    # The bound on the first column alone is what lets an index start at the cursor.
    return Q((f"{name}__{past}e", place[0])) & (beyond | _after(ordering[1:], place[1:]))
