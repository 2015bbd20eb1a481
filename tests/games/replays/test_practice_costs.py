"""A game that is played on from a late frame costs no more than any other."""

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.functions import Left

from games.models import LeadUp
from games.queries.verify import faults_of
from tests.client import refusal
from tests.games.costs import counted
from tests.games.replays.records import imported, long_record
from tests.games.replays.test_practice import practise
from tests.games.tables import Table, ok, position

LATE = 290


@pytest.fixture(scope="module")
def record():
    return long_record(300)


@pytest.fixture
def original(ada, record):
    return imported(ada, record)


@pytest.fixture
def table(ada, original):
    return Table.of(ok(practise(ada, original, LATE, 0, public=True)), ada)


def stored_bytes():
    """Of every value in every table of the games."""
    total = 0
    with connection.cursor() as cursor:
        for model in apps.get_app_config("games").get_models():
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            for row in cursor.fetchall():
                total += sum(len(it if isinstance(it, bytes) else str(it)) for it in row)
    return total


def test_no_list_view_or_move_reads_the_earlier_moves(table, ada):
    with counted() as cost:
        ok(ada.post("/me/sync", {}))
        for path in "/games", "/tables", "/me/mistakes", f"/users/{ada.id}", table.path:
            ok(ada.get(path))
        table.settle()
        ok(table.post(ada, table.view()["legal_moves"][0]))
    assert cost.naming("earlier_moves") == []


def test_a_refused_move_replays_nothing(table, ada):
    with counted() as cost:
        assert refusal(table.move(ada, "ready")) == "move_not_allowed"
    assert cost.steps == 1  # The move itself.


def test_opening_one_replays_nothing_in_its_transaction(ada, original):
    with counted() as cost:
        ok(practise(ada, original, LATE, 0))
    assert cost.steps_in_transactions == 0


def test_its_rematch_and_its_first_frame_replay_nothing(table, ada):
    ok(table.move(ada, "resign"))
    with counted() as cost:
        ok(ada.post(f"{table.path}/rematch"))
        ok(ada.get(f"{table.path}/replay?version=0"))
    assert cost.steps == 0


def test_an_earlier_move_takes_a_few_bytes(ada, original):
    sizes = [stored_bytes()]
    for version in 10, LATE:
        ok(practise(ada, original, version, 0))
        sizes.append(stored_bytes())
    early, late = sizes[1] - sizes[0], sizes[2] - sizes[1]
    assert late - early < 8 * LATE


def test_they_have_a_rate_that_rematches_spend_too(ada, original, rates):
    rates(practice_games=2)
    first = Table.of(ok(practise(ada, original, LATE, 0)), ada)
    ok(first.move(ada, "resign"))
    second = Table.of(ok(ada.post(f"{first.path}/rematch")), ada)
    assert ok(ada.post(f"{first.path}/rematch"))["id"] == second.id
    ok(second.move(ada, "resign"))
    with counted() as cost:
        assert refusal(practise(ada, original, LATE, 0)) == "rate_limited"
    assert cost.steps == 0
    assert refusal(ada.post(f"{second.path}/rematch")) == "rate_limited"
    ok(ada.post("/games", {"bots": ["easy"]}))


@pytest.mark.migrates
def test_stored_games_keep_their_earlier_moves_through_the_upgrade(transactional_db, ada, bob, cy):
    original = Table(ada, bob, cy, position=position("3C 9C", "4C 9D", "5C KD"))
    ok(original.move(ada, "resign"))
    original.play_out()
    tables = [
        Table.of(ok(practise(cy, original.path, version, 2, ["easy"] * 2)), cy)
        for version in (0, 2, 1)
    ]
    *sound, damaged = tables

    def answers():
        return [(table.view(), ok(cy.get(f"{table.path}/frames"))) for table in sound]

    before, executor = answers(), MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        old = executor.migrate([("games", "0013_describe_options")]).apps.get_model("games.Game")
        assert old.objects.get(pk=damaged.id).earlier_moves == [
            {"seat": 0, "move": {"type": "resign"}}
        ]
        old.objects.filter(pk=damaged.id).update(earlier_moves=Left("earlier_moves", 9))
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert answers() == before
    assert [bool(faults_of(table.row)) for table in (original, *tables)] == [False] * 3 + [True]
    ok(sound[1].move(cy, "resign"))
    assert ok(cy.post(f"{sound[1].path}/rematch"))["seats"][0]["out_by"] == "resigned"


def test_verify_checks_what_is_stored_to_spare_a_replay(ada, original, table):
    whole = Table.of(ok(ada.get(original)), ada).row
    assert faults_of(whole) == faults_of(table.row) == []
    at_32 = whole.moves.get(version=32).checkpoint
    whole.moves.filter(version=64).update(checkpoint=at_32)
    assert faults_of(whole) == ["the checkpoint at move 64 disagrees with its log"]
    LeadUp.objects.update(state=at_32["state"])
    assert "its first state disagrees with its earlier moves" in faults_of(table.row)
    LeadUp.objects.all().delete()
    assert "unreadable" in faults_of(table.row)[0]
