"""Reaches into the server's database, for what would take days to come about."""

import sqlite3
from contextlib import closing
from uuid import UUID


def run_out_of_time(server, game):
    late = """
        UPDATE games_game SET deadline = datetime('now'), due_at = datetime('now'), seat_clocks =
            json_replace(seat_clocks, '$.turns[0].deadline', strftime('%Y-%m-%dT%H:%M:%SZ'))
        WHERE id = ?
    """
    with closing(sqlite3.connect(server.data / "db.sqlite3", timeout=30)) as database, database:
        database.execute(late, [UUID(game.removeprefix("/games/")).hex])


def let_seats_lapse(server, game_id):
    with closing(sqlite3.connect(server.data / "db.sqlite3", timeout=30)) as database, database:
        for change in (
            "UPDATE games_seat SET lapses_at = datetime('now') WHERE game_id = ?",
            "UPDATE games_game SET due_at = datetime('now') WHERE id = ?",
        ):
            database.execute(change, [UUID(game_id).hex])
