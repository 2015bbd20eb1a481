import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import psycopg
from redis import Redis

from config.celery import app
from config.lib.redis import breaker
from config.workers import internals
from games.news import announce
from tests.client import together
from tests.system.process import PATIENCE, Process, wait_for

# Seat 0 plays its five; the bot then plays its last card and wins.
BOT_WINS_NEXT = {"seats": [{"hand": ["5H", "4C"]}, {"hand": ["9S"]}]}
FIVE = {"type": "play", "cards": ["5H"], "version": 0}


def abandon_a_game(player):
    game = player.create(bots=["normal", "normal"])
    return player.move(game, {"type": "resign"})


def metrics(player):
    url = player.http.base_url.join("/metrics")
    return player.http.get(url, headers={"Authorization": "Bearer token"}).text


def test_a_worker_finishes_a_game_that_nobody_touches_and_then_stops_cleanly(deployment):
    game = abandon_a_game(deployment.start().player())
    assert game["status"] != "finished"
    deployment.wait_until_finished(game)
    for process in deployment.processes:
        assert process.stop() == 0
        assert "Traceback" not in process.output


def test_a_request_and_a_task_that_are_stuck_do_not_keep_the_server_from_stopping(production):
    production.env["DATABASE_URL"] += "?options=-c%20lock_timeout%3D0"
    player = production.serve().player()
    waiting = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%{}%'"
    with psycopg.connect(production.env["DATABASE_URL"]) as holder, ThreadPoolExecutor() as thread:
        holder.execute("LOCK accounts_device, games_game")
        thread.submit(player.http.get, "/me")
        wait_for(lambda: production.query(waiting.format("accounts_device")), "the request")
        wait_for(lambda: production.query(waiting.format("games_game")), "the sweep")
        assert production.web.stop() == 0


def test_idle_threads_hold_no_connection(production):
    production.env["SHITHEAD_METRICS_TOKEN"] = "token"
    player = production.serve("--no-worker").player()
    together(*[player.create] * 8)
    wait_for(lambda: re.search(r"connections_in_use\S+ 0\.0", metrics(player)), "none in use")


def test_a_game_whose_task_was_lost_goes_on_after_a_restart(deployment, request):
    player = deployment.serve("--no-worker").player()
    game = player.move(player.create(bots=["normal"], position=BOT_WINS_NEXT), FIVE)
    deployment.web.kill()
    if "REDIS_URL" in deployment.env:
        redis = request.getfixturevalue("redis")
        redis.kill()
        redis.start()
    assert deployment.stored(game, "version") == 1

    deployment.start().wait_until_finished(game)


def test_games_and_tokens_are_kept_across_a_restart(embedded):
    ada, bob = embedded.start().player(), embedded.player()
    game = ada.create(players=2)
    bob.call("POST", "/games/join", {"code": game["invite_code"]})
    before = ada.move(game, {"type": "ready"})
    embedded.web.kill()

    embedded.start()
    after = ada.view(game)
    # A restart that takes over three seconds is an outage, which moves the deadline on.
    resumed = after["deadline"] > before["deadline"]
    moved_on = {"deadline": after["deadline"], "revision": before["revision"] + 1}
    assert after == (before | moved_on if resumed else before)


def test_moves_are_taken_while_redis_hangs_and_bots_go_on_when_it_is_back(production, redis):
    player = production.start().player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    redis.hang()
    assert player.move(game, FIVE)["version"] == 1
    redis.kill()

    redis.start()
    production.wait_until_finished(game)


def test_a_redis_that_refuses_writes_does_not_end_the_server(production, redis):
    """As one does whose disk is full, or that has just become a replica."""
    player = production.serve().player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    with Redis.from_url(redis.url) as client:
        client.config_set("min-replicas-to-write", 1)
        time.sleep(4)
        assert player.move(game, FIVE)["version"] == 1
        client.config_set("min-replicas-to-write", 0)
    production.wait_until_finished(game)
    assert "Traceback" not in production.web.output


def test_plain_celery_runs_the_tasks_in_child_processes_that_tell_of_their_moves(production):
    production.env["SHITHEAD_METRICS_TOKEN"] = "token"
    player = production.serve("--no-worker").player()
    command = [sys.executable, "-m", "celery", "-A", "config", "worker", "--concurrency", 2]
    with Process(command, env=production.env, cwd=production.folder) as worker:
        worker.wait_to_say(r"concurrency: 2 \(prefork\)")
        for pace in (0, 0, 1):
            game = player.create(bots=["normal"], position=BOT_WINS_NEXT, pace_seconds=pace)
            client = Redis.from_url(production.env["REDIS_URL"])
            with client, client.pubsub() as news:
                client.sadd(f"hears:{game['id'].replace('-', '')}", "this test")
                news.subscribe("this test")
                assert news.get_message(timeout=PATIENCE)["type"] == "subscribe"
                player.move(game, FIVE)
                production.wait_until_finished(game)
                last, revisions = player.view(game)["revision"], set()
                while not {last - 1, last} <= revisions:  # The web process's, and the child's.
                    heard = announce.read(news.get_message(timeout=PATIENCE)["data"])
                    revisions.update(each.revision for each in heard)
        wait_for(lambda: re.search(r'moves_total.*source="bot"', metrics(player)), "the metrics")
        assert worker.stop() == 0
        assert "Traceback" not in worker.output


def test_beat_does_not_fill_redis_while_no_worker_runs(redis, settings):
    settings.REDIS_URL = redis.url
    breaker.reset()
    scheduler = internals.Scheduler(app)
    with Redis.from_url(redis.url) as client, patch.object(internals, "enqueue") as enqueue:
        client.lpush("games", *range(internals.MAX_WAITING - 1))
        scheduler.apply_entry(scheduler.schedule["games.sweep"])
        client.lpush("games", "one more")
        scheduler.apply_entry(scheduler.schedule["games.sweep"])
    assert enqueue.call_count == 1
