"""Compiled statements give what the ORM gives."""

import pytest
from django.db import connection, models, transaction
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext, isolate_apps
from django.utils import timezone

from config.lib.db import compiled
from games.models import Game, Move, Seat
from tests.games.tables import Table


@pytest.fixture
def tables(person):
    return [Table(person(), bots=["easy"]) for _ in range(2)]


def test_a_lookup_builds_the_same_objects_for_every_key(tables, django_assert_num_queries):
    def seats():
        return Seat.objects.select_related("user", "game").defer("game__deck")

    def described(seat):
        return model_to_dict(seat), seat.user and seat.user.created_at, seat.game.snapshot

    lookup = compiled.Lookup(seats, "game")
    for table in tables:
        expected = [described(seat) for seat in seats().filter(game=table.id)]
        with django_assert_num_queries(1):
            assert [described(seat) for seat in lookup.all(table.id)] == expected
    assert lookup.first(tables[0].people[0].id) is None


def test_a_lookup_keeps_its_lock(tables):
    lookup = compiled.Lookup(lambda: Game.objects.select_for_update(no_key=True), "id")
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        assert lookup.first(tables[0].id) == tables[0].row
    assert ("FOR NO KEY UPDATE" in queries[0]["sql"]) == (connection.vendor == "postgresql")


def test_a_lookup_gives_instances_that_behave_as_loaded(tables):
    lookup = compiled.Lookup(lambda: Game.objects.defer("deck"), "id")
    game = lookup.first(tables[0].id)
    assert game.get_deferred_fields() == {"deck"}
    game.public = True
    game.save()
    assert model_to_dict(game) == model_to_dict(Game.objects.get(pk=game.pk, public=True))


def test_postgresql_prepares_a_lookup_once_and_nothing_of_the_orm(tables):
    lookup = compiled.Lookup(lambda: Game.objects.only("salt"), "id")
    for table in tables:
        assert lookup.first(table.id) == Game.objects.only("salt").get(pk=table.id)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            prepared = [statement for (statement,) in cursor]
        assert sum('"games_game"."salt" FROM' in statement for statement in prepared) == 1


@pytest.mark.parametrize(
    "field",
    [
        models.DateTimeField(auto_now=True),
        models.FileField(),
        models.IntegerField(db_default=1),
        models.GeneratedField(
            expression=models.F("id"), output_field=models.IntegerField(), db_persist=True
        ),
    ],
    ids=lambda field: type(field).__name__,
)
def test_a_field_that_makes_its_own_value_is_refused(db, field, django_assert_num_queries):
    with isolate_apps("games"):
        row = type("Row", (models.Model,), {"__module__": "games.models", "made": field})(pk=1)
    with django_assert_num_queries(0):
        with pytest.raises(TypeError, match=r"Row\.made needs"):
            compiled.update(row, ["made"])
        with pytest.raises(TypeError, match=r"Row\.made needs"):
            compiled.inserting(row)


def test_an_update_stores_the_named_fields_of_one_row(tables):
    game, other = tables[0].row, model_to_dict(tables[1].row)
    changes = {"host": None, "position": {"text": "'%s"}, "deck": None, "due_at": timezone.now()}
    for name, value in {**changes, "rule_set": "unsaved"}.items():
        setattr(game, name, value)
    compiled.update(game, list(changes))
    stored = Game.objects.get(pk=game.pk, deck__isnull=True)
    assert {name: getattr(stored, name) for name in changes} == changes
    assert (stored.rule_set, model_to_dict(tables[1].row)) == ("classic", other)


def test_an_update_stores_every_field_of_a_new_row_with_it(tables):
    fields = {"version": 1, "revision": 2, "seat": 0, "source": "bot", "at": timezone.now()}
    move = Move(game=tables[0].row, move={"type": "resign"}, events=[], **fields)
    move.game.revision = 7
    compiled.run(compiled.updating(move.game, ["revision"]), None, compiled.inserting(move))
    assert tables[0].row.revision == 7
    assert model_to_dict(Move.objects.get(), exclude="id") == model_to_dict(move, exclude="id")
