"""A compiled statement behaves as one of the ORM's does when things go wrong."""

import threading
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest
from django.db import DataError, IntegrityError, OperationalError, connection, transaction

from config.lib.db import compiled
from games.models import Game, Seat
from tests.games.tables import Table

pytestmark = pytest.mark.django_db(transaction=True)

locking = compiled.Lookup(lambda: Game.objects.select_for_update(no_key=True), "id")
reading = compiled.Lookup(Game.objects.all, "id")


@pytest.fixture
def table(person):
    return Table(person(), bots=["easy"])


def test_a_rollback_undoes_a_write_that_opened_the_transaction(table):
    game = table.row
    for _ in range(2):  # A rollback makes psycopg prepare the statement again.
        with transaction.atomic():
            game.public = True
            compiled.update(game, ["public"])
            assert reading.first(game.pk).public
            transaction.set_rollback(True)
        assert not table.row.public


def test_a_broken_constraint_is_an_integrity_error(table):
    seat = Seat.objects.get(number=0)
    seat.number = 1
    with pytest.raises(IntegrityError):
        compiled.update(seat, ["number"])
    assert reading.first(table.id) == table.row


def test_times_come_back_whole_and_in_utc(table):
    found = reading.first(table.id).created_at
    assert (found, found.utcoffset()) == (table.row.created_at, timedelta(0))


if connection.vendor == "postgresql":

    @pytest.fixture
    def other():
        with closing(psycopg.connect(**connection.get_connection_params())) as opened:
            yield opened

    def test_text_that_postgresql_cannot_hold_is_refused_and_not_cut_short(table):
        game = table.row
        game.salt = "before\0after"
        with pytest.raises(DataError):
            compiled.update(game, ["salt"])

    def test_a_lock_that_does_not_come_is_an_outage(table, other):
        other.execute("SELECT FROM games_game FOR UPDATE")
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = 10")
            with pytest.raises(OperationalError, match="lock timeout"):
                locking.first(table.id)
            transaction.set_rollback(True)

    def test_other_threads_run_while_a_statement_waits(table, other):
        other.execute("SELECT FROM games_game FOR UPDATE")
        release = threading.Timer(0.2, other.rollback)
        with transaction.atomic():
            release.start()
            assert locking.first(table.id) == table.row
        release.join()

    def test_a_lost_connection_is_an_outage_and_the_next_one_works(table, other):
        assert reading.first(table.id)
        other.execute(
            f"SELECT pg_terminate_backend({connection.connection.info.backend_pid}, 5000)"
        )
        for _ in range(2):  # With the server's last words, and without.
            with pytest.raises(OperationalError):
                reading.first(table.id)
        connection.close()
        assert reading.first(table.id) == table.row

    def test_a_statement_that_a_migration_outdates_fails_once_on_each_connection(table, other):
        def resize(length):
            other.execute(f"ALTER TABLE games_game ALTER rule_set TYPE varchar({length})")
            other.commit()

        def empty_the_pool():
            connection.close()
            connection.close_pool()

        empty_the_pool()
        assert reading.first(table.id)
        resize(32)
        try:
            with pytest.raises(OperationalError):
                reading.first(table.id)
            connection.close_if_unusable_or_obsolete()  # As after every request and task.
            assert reading.first(table.id) == table.row
        finally:
            resize(16)
            empty_the_pool()
