"""The work of a move is counted, so that it cannot grow unnoticed."""

import cProfile
import logging
import pstats
import random
import statistics

import orjson
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.server import bridge
from games.actions import seating
from games.news import announce
from tests.games.tables import Table
from tests.games.test_streams import Audience

MOVES = 40
# The token, the game, its seats, the snapshot, the line of the log and the next player's push.
# PostgreSQL takes the last three as one.
STATEMENTS = {"postgresql": 4, "sqlite": 6}
PYTHON_CALLS = 3000


@pytest.fixture
def moves(transactional_db, person, settings, monkeypatch):
    """Each makes a move as the server would, and sends it to the four seats' streams."""
    monkeypatch.setattr(seating, "shuffle", random.Random(1).shuffle)
    table = Table(*(person() for _ in range(4)))
    table.all_ready()
    audience = Audience()
    monkeypatch.setattr(announce, "listeners", [audience.hub.on_news])
    for one in table.people:
        audience.add(audience.open(one, table))
    settings.RATE_LIMITS = True
    # The test runner's own handlers are no part of a move.
    monkeypatch.setattr(logging.root, "handlers", logging.root.handlers[:1])

    def make(token, body):
        headers = [(b"authorization", f"Bearer {token}".encode()), (b"host", b"testserver")]
        scope = {"method": "POST", "path": f"/api/v1{table.path}/moves", "headers": headers}
        scope |= {"query_string": b"", "http_version": "1.1", "scheme": "http"}
        assert bridge._answer(bridge._environ(scope, body)).start["status"] == 200
        audience.hub.work()

    def each():
        for _ in range(MOVES):
            mover = table.on_turn()
            body = orjson.dumps(table.view(mover)["legal_moves"][0])
            yield lambda token=mover.token, body=body: make(token, body)

    return each()


def test_statements(moves):
    counts = set()
    for move in moves:
        with CaptureQueriesContext(connection) as queries:
            move()
        counts.add(
            sum(query["sql"] not in ("BEGIN", "BEGIN IMMEDIATE", "COMMIT") for query in queries)
        )
    assert max(counts) <= STATEMENTS[connection.vendor]


def test_python_calls(moves):
    counts = []
    for move in moves:
        with cProfile.Profile() as profile:
            move()
        stats = pstats.Stats(profile).stats
        counts.append(sum(calls for (file, *_), (_, calls, *_) in stats.items() if file != "~"))
    assert statistics.median(counts) <= PYTHON_CALLS
