"""An app wakes with 200 running games: `uv run python -m benchmarks.sync`.

The service is a production one, on PostgreSQL. The games are copies of one real game, made by SQL
among 20,000 of other people. The time is the client's, over loopback, one request at a time.
"""

import statistics
import time

import click
import orjson

from benchmarks import rig

SAMPLES = 200


def fill(service, games, finished, others):
    player, opponent = service.player(), service.player()
    played = []
    for _ in range(2):
        played.append(game := player.create(players=2))
        opponent.call("POST", "/games/join", {"code": game["invite_code"]})
    running, ended = (game["id"] for game in played)
    opponent.call("POST", f"/games/{ended}/moves", {"type": "resign"})
    rig.copy_game(service, running, others, label="others")
    me = player.call("GET", "/me")["id"]
    for game, copies, label in (running, games - 1, "running"), (ended, finished, "ended"):
        rig.copy_game(service, game, copies, label=label, name=f"'{label}'")
    service.execute(
        f"UPDATE games_seat SET user_id = '{me}' FROM games_game "
        "WHERE game_id = games_game.id AND name <> '' AND number = 0",
    )
    service.execute("VACUUM ANALYZE")
    return player


def measure(player, name, have, samples):
    body, times = orjson.dumps({"have": have}), []
    for _ in range(samples):
        started = time.perf_counter()
        response = player.http.post("/me/sync", content=body).raise_for_status()
        times.append((time.perf_counter() - started) * 1000)
    games = response.json()["games"]
    print(
        f"{name}: {len(games)} summaries, {response.num_bytes_downloaded:,} bytes sent, "
        f"median {statistics.median(times):.1f} ms, "
        f"p95 {statistics.quantiles(times, n=20)[-1]:.1f} ms"
    )
    return [{"id": game["id"], "revision": game["revision"]} for game in games]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1, 500), default=200)
@click.option("--finished", type=click.IntRange(0, 10**5), default=0, help="The user's old games.")
@click.option("--others", type=click.IntRange(0, 10**6), default=20_000)
def main(games, finished, others):
    with rig.production() as service:
        player = fill(service.serve("--no-worker"), games, finished, others)
        have = measure(player, "a new phone", [], SAMPLES // 10)
        assert len(have) == games
        assert measure(player, "nothing new", have, SAMPLES) == []


if __name__ == "__main__":
    main()
