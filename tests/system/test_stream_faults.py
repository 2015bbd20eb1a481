"""Streams while Redis, the database or the server itself goes away."""

import sqlite3
from contextlib import closing

import pytest

from tests.games.tables import position
from tests.system.deployments import url_of
from tests.system.process import wait_for
from tests.system.streams import Stream, StuckReader, parse, rename

LADDER = position("3C 5C 7C 9C", "4D 6D 8D JD")


def play(player, game, card, version):
    return player.move(game, {"type": "play", "cards": [card], "version": version})


def sit_down(deployment):
    ada, bob = deployment.player(), deployment.player()
    game = ada.create(position=LADDER)
    return ada, bob, bob.call("POST", "/games/join", {"code": game["invite_code"]})


@pytest.mark.parametrize("fault", ["kill", "hang"])
def test_streams_and_bots_catch_up_by_themselves_when_redis_is_lost(production, redis, fault):
    ada, cy = production.start().player(), production.player()
    far = url_of(production.spawn("serve", "--port", 0, "--no-worker"))
    game = ada.create(bots=["normal"], position=LADDER, public=True)
    with (
        Stream(ada, game, url=far) as stream,
        Stream(ada, url=far) as inbox,
        Stream(cy, game, url=far) as spectator,
    ):
        play(ada, game, "3C", 0)
        events = stream.until(lambda view: view["version"] == 2)
        getattr(redis, fault)()

        assert play(ada, game, "9C", 2)["version"] == 3
        assert cy.http.post("/auth/logout").status_code == 204
        events += stream.until(lambda view: view["version"] == 3)
        assert inbox.until(lambda row: row["version"] == 3)
        assert all(event.data["version"] <= 3 for event in spectator)

        redis.start() if fault == "kill" else redis.resume()
        events += stream.until(lambda view: view["version"] == 4)
        final = ada.move(game, {"type": "resign"})
        events += stream
    assert [event.data["version"] for event in events] == list(range(final["version"] + 1))


def test_streams_go_on_when_the_database_is_back(production, postgres):
    ada, bob, game = sit_down(production.serve("--no-worker"))
    with Stream(bob, game) as stream:
        play(ada, game, "3C", 0)
        stream.until(lambda view: view["version"] == 1)
        postgres.kill()
        postgres.start()
        move = {"type": "play", "cards": ["4D"], "version": 1}
        wait_for(lambda: bob.http.post(f"/games/{game['id']}/moves", json=move).is_success, "it")
        assert next(stream).data["version"] == 2


def test_each_heartbeat_brings_a_comment_a_lost_change_and_the_end_of_a_suspended_user(embedded):
    ada, bob, game = sit_down(embedded.serve("--no-worker"))
    suspended = bob.call("GET", "/me")["id"].replace("-", "")
    with Stream(ada, game) as stream, Stream(bob) as inbox:
        rename(ada, "Ada")  # Once this has come, the checks at opening are done.
        last = stream.until(lambda view: view["seats"][0]["name"] == "Ada")[-1]
        next(inbox)
        with closing(sqlite3.connect(embedded.data / "db.sqlite3")) as database, database:
            database.execute("UPDATE accounts_user SET is_active = 0 WHERE id = ?", [suspended])
            database.execute("UPDATE games_game SET revision = revision + 1")

        comment, change = sorted([next(stream.blocks), next(stream.blocks)])
        assert comment.startswith(":")
        assert parse(change).id == last.id + 1
        assert list(inbox) == []


def test_sigterm_ends_the_server_without_waiting_for_its_streams(deployment):
    ada, bob, game = sit_down(deployment.serve())
    with StuckReader(deployment.url, ada, game):
        for count in range(120):  # Enough to block a write, and too few to have it dropped.
            rename(ada, f"Ada {count}")
        with Stream(bob, game) as stream, Stream(bob) as inbox:
            next(stream)
            assert deployment.web.stop() == 0
            assert list(stream) == list(inbox) == []
    assert "ERROR" not in deployment.web.output  # The server says so if it runs out of patience.
