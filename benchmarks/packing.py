"""The disk and the answers of packed games: `uv run python -m benchmarks.packing`.

Four `normal` strategies play classic games through the real actions on PostgreSQL, with a seeded
wait of up to 20 seconds before each move. Sizes are of the games' tables with their indexes, after
VACUUM FULL. Half of the games are then packed, and each call is timed on both halves in turn.
"""

import os
import random
import statistics
import tempfile
import time
from datetime import timedelta

import time_machine

from config.lib.startup import set_up_database
from tests.system.services import Postgres

GAMES = 1000
TABLES = ("games_game", "games_seat", "games_move", "games_packedlog")


def play(users, rng, clock):
    from games import bots
    from games.actions import lobby, moves, tables
    from games.engine.rule_sets import house_rules
    from games.engine.view import see

    terms = tables.Terms("classic", house_rules("classic", 4), 4, 3600, 0)
    game = tables.create_game(users[0], terms)
    for user in users[1:]:
        game = lobby.join(game.pk, user, invited=True)
    while game.running:
        seat = game.seated[game.snapshot.state.waiting_for[0]]
        user = next(user for user in users if user.pk == seat.user_id)
        move = bots.choose("normal", see(game.snapshot.state, seat.number), rng)
        clock.shift(timedelta(seconds=rng.uniform(0, 20)))
        game = moves.make_move(game.pk, user, move, game.version)
    return game, user, {**move.to_dict(), "version": game.version - 1}


def sizes():
    from django.db import connection

    each = {}
    with connection.cursor() as cursor:
        for table in TABLES:
            cursor.execute(f"VACUUM FULL ANALYZE {table}")
            cursor.execute("SELECT pg_total_relation_size(%s)", [table])
            each[table] = cursor.fetchone()[0]
    return each


def report(label, now, empty):
    each = {table: (now[table] - empty[table]) / GAMES for table in TABLES}
    parts = ", ".join(f"{table} {size:.0f}" for table, size in each.items())
    print(f"{label:<9} {sum(each.values()):6.0f} bytes a game: {parts}")


def calls(client, token, game, last_move):
    path, auth = f"/api/v1/games/{game.pk}", {"Authorization": f"Bearer {token}"}
    middle = game.version // 2
    resume = auth | {"Last-Event-ID": str(game.revision - 3)}
    return {
        "the log": lambda: client.get(f"{path}/moves?limit=200", headers=auth),
        "all frames": lambda: client.get(f"{path}/frames?limit=200", headers=auth),
        "a frame": lambda: client.get(f"{path}/frames?after={middle}&limit=1", headers=auth),
        "the export": lambda: client.get(f"{path}/export", headers=auth),
        "a retry": lambda: client.post(
            f"{path}/moves", last_move, "application/json", headers=auth
        ),
        "a resume": lambda: client.get(f"{path}/stream", headers=resume),
    }


def measure(clock):
    from django.test import Client

    from accounts.models import User
    from games.actions import packing

    client, rng, empty = Client(SERVER_NAME="localhost"), random.Random(0), sizes()
    guests = [client.post("/api/v1/auth/guest", {}, "application/json").json() for _ in range(4)]
    tokens = {guest["user"]["id"]: guest["token"] for guest in guests}
    users = list(User.objects.all())
    played = [play(users, rng, clock) for _ in range(GAMES)]
    moves = sum(game.version for game, *_ in played)
    print(f"{GAMES} games of {moves / GAMES:.0f} moves")
    report("in rows", sizes(), empty)

    clock.shift(packing.PACK_AFTER)
    for _ in range(GAMES // 2):
        packing.pack_next(packing.due())
    times = {}
    for pair in zip(played[GAMES // 2 :], played[: GAMES // 2], strict=True):
        for side, (game, user, move) in enumerate(pair):
            for name, call in calls(client, tokens[str(user.pk)], game, move).items():
                started = time.perf_counter()
                answer = call()
                assert answer.status_code == 200, name
                answer.getvalue()
                times.setdefault(name, ([], []))[side].append(
                    1000 * (time.perf_counter() - started)
                )
    for name, sides in times.items():
        rows, packed = map(statistics.median, sides)
        print(f"{name:<11} {rows:5.1f} ms in rows, {packed:5.1f} ms packed: {packed / rows:.2f}")

    started = time.process_time()
    while packing.pack_next(packing.due()):
        pass
    print(f"packing takes {1000 * (time.process_time() - started) / (GAMES / 2):.1f} ms a game")
    report("packed", sizes(), empty)


def main():
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DATABASE_URL=postgres.new_database() + "?options=-c%20synchronous_commit%3Doff",
            SHITHEAD_DATA_DIR=folder,
            SHITHEAD_RATE_LIMITS="off",
            SHITHEAD_LOG_LEVEL="warning",
        )
        set_up_database()
        with time_machine.travel(time.time()) as clock:
            measure(clock)


if __name__ == "__main__":
    main()
