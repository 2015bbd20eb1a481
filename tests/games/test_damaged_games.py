"""A game whose stored data cannot be read holds up no other."""

from uuid import UUID

import pytest
from django.db import connection

from accounts.models import Job
from games.actions.outages import note_web_alive
from games.models import Game, Outage, Seat
from games.tasks.sweep import sweep
from tests.games.friends import LOGIN, register, rematch
from tests.games.tables import Table, ok, position

START = position("3C 4C 5C", "4D 9D KD")
DAMAGES = [("seat_clocks", '{"banks": 7}'), ("seat_clocks", "{cut"), ("snapshot_data", "{}")]


def damage(table, column="seat_clocks", text="{cut"):
    key = Game._meta.pk.get_db_prep_value(UUID(table.id), connection)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE games_game SET {column} = %s WHERE id = %s", [text, key])


@pytest.mark.parametrize(("column", "text"), DAMAGES)
def test_other_clocks_resume_and_run_out_after_an_outage(
    sent, clock, ada, bob, caplog, column, text
):
    damaged, sound = (Table(ada, bob, position=START, clock="live") for _ in range(2))
    damage(damaged, column, text)
    clock.outage(seconds=100)
    note_web_alive()
    sweep()
    assert (sound.seconds_left, Outage.objects.count()) == (90, 0)
    assert damaged.id in caplog.text
    clock.passes(seconds=90)
    sweep()
    assert ("games.advance", (sound.id, 0)) in [task[:2] for task in sent]


def test_a_part_of_the_sweep_that_fails_stops_no_other(clock, sent, ada, bob, monkeypatch):
    table = Table(ada, bob, turn_seconds=5)
    clock.passes(seconds=7)
    monkeypatch.setattr("games.actions.outages.resume_clocks", lambda: 1 / 0)
    sweep()
    tasks = [task[:2] for task in sent]
    assert tasks == [("games.advance", (table.id, 0)), ("games.route_pushes", ())]


def test_a_game_ends_though_its_rematch_is_damaged(ada, bob, cy):
    table = Table(ada, bob, cy, public=True)
    ok(table.move(ada, "resign"))
    damage(rematch(table, ada))
    assert ok(table.move(bob, "resign"))["status"] == "finished"


def test_a_damaged_clock_breaks_no_list(ada, bob):
    table = Table(ada, bob)
    deadline = table.view()["deadline"]
    damage(table, *DAMAGES[0])
    assert [row["deadline"] for row in ok(ada.get("/games"))["results"]] == [deadline]


@pytest.fixture
def sound(ada, bob, monkeypatch):
    """Ada's one sound game. A whole batch of damaged ones comes before it."""
    monkeypatch.setattr("games.actions.batches.BATCH", 1)
    games = [Table(ada, bob, position=START) for _ in range(2)]
    damaged, sound = sorted(games, key=lambda table: table.id)
    for table in damaged, Table(ada, players=3):
        damage(table)
    return sound


def test_a_holiday_reaches_the_other_games(clock, ada, sound):
    ok(ada.put("/me/away", {"until": clock.in_(days=7)}))
    assert (sound.view()["deadline"], Job.objects.count()) == (clock.in_(days=7 + 4), 0)


def test_a_new_name_reaches_the_other_games(transactional_db, clock, ada, sound):
    before = sound.row.revision
    ok(ada.put("/me/name", {"name": "Augusta"}))
    clock.run_tasks()
    assert (sound.row.revision, Job.objects.count()) == (before + 1, 0)


def test_a_deletion_reaches_the_other_games(transactional_db, clock, ada, sound):
    assert ada.delete("/me").status_code == 204
    assert sound.row.status == "finished"


def test_a_login_moves_the_other_games_and_the_damaged_once_they_are_mended(
    transactional_db, clock, anonymous, ada, sound, monkeypatch
):
    dee = register(anonymous)
    monkeypatch.setattr("accounts.actions.jobs.begin", lambda job: None)
    ok(ada.post("/auth/login", LOGIN))
    with pytest.raises(RuntimeError, match="damaged"):
        clock.after(seconds=11)
    assert sound.view(dee)["you"] == 0
    Game.objects.exclude(pk=sound.id).update(seat_clocks=None)
    clock.after(hours=1)
    assert (Seat.objects.filter(user=dee.id).count(), Job.objects.count()) == (3, 0)
