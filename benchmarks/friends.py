"""Opponents, a tally and the inbox, for a user with many games among many more.

`uv run python -m benchmarks.friends` fills a database as `stored_games` does, and gives one user a
seat in games picked from all over it. Half of their finished games are one series with the same
three friends, and the rest are against strangers. Each of their games has ten unread messages.
It fails if a median is over the limit.
"""

import statistics
import time

import click

from benchmarks import rig
from benchmarks.stored_games import fill

UNFINISHED = 50
MESSAGES = 10


def give_games(service, user, friends, count):
    """Return the id of the series."""
    [series] = user.call("GET", "/games")["results"]
    ids = [one.call("GET", "/me")["id"] for one in (user, *friends)]
    finished = count - UNFINISHED
    # Only the copies have no invite code. Their ids are hashes, so this order is a random one.
    copies = "SELECT id, status FROM games_game WHERE invite_code IS NULL AND status"
    service.execute(
        f"""
        CREATE TEMPORARY TABLE picked AS
            ({copies} = 'finished' ORDER BY id LIMIT {finished})
            UNION ALL ({copies} = 'playing' ORDER BY id LIMIT {UNFINISHED});
        CREATE TEMPORARY TABLE chain AS
            SELECT id FROM picked WHERE status = 'finished' ORDER BY id LIMIT {finished // 2};
        UPDATE games_seat SET user_id = '{ids[0]}'
            WHERE number = 0 AND game_id IN (SELECT id FROM picked);
        UPDATE games_seat SET user_id = (ARRAY{ids}::uuid[])[number + 1]
            WHERE game_id IN (SELECT id FROM chain);
        UPDATE games_game SET first_game = '{series["id"]}' WHERE id IN (SELECT id FROM chain);
        UPDATE games_game SET last_message = {MESSAGES} WHERE id IN (SELECT id FROM picked);
        UPDATE games_game SET finished_at = active_at
            WHERE id IN (SELECT id FROM picked WHERE status = 'finished');
        UPDATE games_game SET waiting = 1
            WHERE id IN (SELECT id FROM picked WHERE status = 'playing');
        INSERT INTO games_message
                (game_id, number, user_id, text, emote, version, at)
            SELECT game_id, n, user_id, 'Your go.', '', 0, now()
            FROM games_seat, generate_series(1, {MESSAGES}) AS n
            WHERE number = 1 AND game_id IN (SELECT id FROM picked);
        """,
    )
    service.execute("VACUUM ANALYZE")
    return series["id"]


def check_answers(user, series, count):
    """A fast answer means nothing unless it covers the games."""
    in_series = (count - UNFINISHED) // 2
    assert user.call("GET", f"/series/{series}")["games"] == in_series
    opponents = user.call("GET", "/me/opponents?limit=200")["results"]
    assert [row["games"] for row in opponents].count(in_series) == 3
    inbox = user.call("GET", "/games?needs_you=true")["results"]
    assert [row["unread"] for row in inbox] == [MESSAGES] * UNFINISHED


def milliseconds(user, path):
    started = time.perf_counter()
    user.call("GET", path)
    return (time.perf_counter() - started) * 1000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1000, 10**6), default=200_000)
@click.option("--own", type=click.IntRange(100, 10**5), default=5000, help="The user's games.")
@click.option("--samples", type=click.IntRange(1, 1000), default=30)
@click.option("--limit-ms", default=100.0)
def main(games, own, samples, limit_ms):
    if own > games // 2:
        raise click.BadParameter("Must be at most half of --games.", param_hint="--own")
    with rig.production() as service:
        fill(service, games)
        user, *friends = (service.player() for _ in range(4))
        user.create(players=4)
        series = give_games(service, user, friends, own)
        check_answers(user, series, own)
        paths = {
            "opponents": "/me/opponents",
            "tally": f"/series/{series}",
            "inbox": "/games?needs_you=true",
            "all games": "/games",
        }
        times = {
            name: [milliseconds(user, path) for _ in range(samples)] for name, path in paths.items()
        }
    print(f"{games:,} games, of which the user has {own:,}")
    for name, taken in times.items():
        print(f"{name:<10}{statistics.median(taken):>7.1f} ms, slowest {max(taken):.1f} ms")
    if slow := [name for name, taken in times.items() if statistics.median(taken) > limit_ms]:
        raise click.ClickException(f"Over {limit_ms:g} ms: {', '.join(slow)}")


if __name__ == "__main__":
    main()
