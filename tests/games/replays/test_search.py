from datetime import UTC, datetime

import pytest
from django.db import connection

from accounts.models import User
from games.models import Game
from games.queries.lists import games_of
from tests.client import refusal
from tests.games.replays.records import fixture, imported
from tests.games.tables import Table, every_page, ok, position


@pytest.fixture
def found(ada, bob, cy):
    """Searches Ada's games, and gives their names."""
    won = Table(ada, bob, position=position("5H", "9S"))
    ok(won.play(ada, "5H"))
    lost = Table(ada, cy, rule_set="royal")
    ok(lost.move(ada, "resign"))
    second = Table(ada, bob, cy)
    ok(second.move(bob, "resign"))
    ok(second.move(ada, "resign"))
    running = Table(ada, bob, position=position("5H", "9S"))
    ok(Table(bob, cy).move(bob, "resign"))
    imported(bob, fixture())
    names = {won.id: "won", lost.id: "lost", second.id: "second", running.id: "running"}
    for day, table in enumerate([won, lost, second], start=1):
        Game.objects.filter(pk=table.id).update(finished_at=datetime(2027, 1, day, tzinfo=UTC))
    names[imported(ada, fixture("wild")).rpartition("/")[2]] = "imported"
    return lambda query: " ".join(names[row["id"]] for row in every_page(ada, f"/games?{query}"))


def test_a_history_is_searched_by_each_filter_and_by_several(found, ada, bob, cy):
    for query, games in {
        "limit=2": "imported running second lost won",
        "status=finished": "imported second lost won",
        "my_turn=true": "running",
        "my_turn=false": "imported second lost won",
        "rule_set=royal": "lost",
        "rule_set=wild": "imported",
        f"opponent={bob.id}&limit=1": "running second won",
        f"opponent={ada.id}": "",
        "result=won": "won",
        "result=lost": "lost",
        "finished_after=2027-01-02": "second lost",
        "finished_before=2027-01-02": "imported won",
        "finished_after=2027-01-01T00:00:01Z&finished_before=2027-01-03": "lost",
        f"opponent={cy.id}&rule_set=classic&my_turn=false": "second",
    }.items():
        assert found(query) == games, query


@pytest.mark.parametrize(
    "query",
    ["rule_set=poker", "opponent=Bob", "result=drawn", "finished_after=01/02/2027",
     "finished_before=2027-01-05T09:30:00", "finished_before=9999-12-31T23:59:59-10:00"],
)  # fmt: skip
def test_a_wrong_filter_is_named(ada, query):
    assert refusal(ada.get(f"/games?{query}")) == f"invalid /{query.partition('=')[0]}"


def test_no_search_scans_a_table(ada, bob):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    user, day = User.objects.get(pk=ada.id), datetime(2027, 1, 1, tzinfo=UTC)
    for filters in (
        {"rule_set": "royal", "finished_after": day},
        {"opponent": bob.id, "result": "lost"},
        {"my_turn": True},
    ):
        plan = games_of(user, **filters).order_by("-active_at", "-id").explain()
        assert "SCAN" not in plan
        assert "Seq Scan" not in plan
