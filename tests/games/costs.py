"""Counts the work that a request does, so that no test of its cost needs a stopwatch."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import history, play, start


@dataclass
class Cost:
    steps: int = 0  # The moves that the engine made.
    steps_in_transactions: int = 0
    statements: list[str] = field(default_factory=list)

    def naming(self, word):
        return [sql for sql in self.statements if word in sql]


@contextmanager
def counted():
    """What the block costs a process that has just started."""
    cost, depth = Cost(), len(connection.atomic_blocks)

    def apply(*arguments):
        cost.steps += 1
        cost.steps_in_transactions += len(connection.atomic_blocks) > depth
        return play.apply(*arguments)

    cache.clear()
    with (
        patch.object(history, "apply", apply),
        patch.object(start, "apply", apply),
        CaptureQueriesContext(connection) as queries,
    ):
        yield cost
    cost.statements = [query["sql"] for query in queries]
