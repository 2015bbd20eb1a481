"""A leaderboard over many rated users, and one user's mistakes over many analysed games.

`uv run python -m benchmarks.study` copies one account, with a rating that a leaderboard takes,
and one analysed game, with its mistakes. It fails if a median is over the limit.
"""

import statistics

import click

from benchmarks import rig
from benchmarks.friends import milliseconds
from tests.system.process import wait_for


def rate_users(service, count):
    service.execute(
        f"""
        INSERT INTO accounts_user
            SELECT (jsonb_populate_record(model, jsonb_build_object(
                'id', md5(n::text), 'username', 'rated' || n))).*
            FROM (SELECT one AS model FROM accounts_user AS one LIMIT 1) AS first,
                generate_series(1, {count}) AS n;
        SELECT setseed(0);
        INSERT INTO games_rating (user_id, rule_set, mu, sigma, games, last_game_at, established)
            SELECT md5(n::text)::uuid, 'classic', 15 + 20 * random(), 3, 40, now(), true
            FROM generate_series(1, {count}) AS n;
        """,
    )


def analyse(user, game):
    path = f"/games/{game}/analysis"
    wait_for(lambda: user.http.get(path).status_code == 200, "an analysis", seconds=300, every=1)
    return user.call("GET", path)["decisions"]


def game_with_mistakes(user):
    while True:
        game = user.play_to_the_end(user.create(bots=["normal"]))["id"]
        if any(decision["mistake"] for decision in analyse(user, game)):
            return game


def copy_mistakes(service, user, game, copies):
    rig.copy_game(service, game, copies, label="analysed")
    service.execute(
        f"""
        UPDATE games_seat SET user_id = '{user.call("GET", "/me")["id"]}' WHERE bot = '';
        INSERT INTO games_mistake (seat_id, version, finished_at, decision, chosen_from, solved)
            SELECT seat.id, version, finished_at - seat.id * interval '1 day',
                decision, chosen_from, solved
            FROM games_mistake, games_seat AS seat
            WHERE seat.bot = '' AND seat.game_id NOT IN (SELECT game_id FROM games_analysis);
        """,
    )


def page_at(user, path, rows):
    """The path of the page that starts after this many rows."""
    cursor = ""
    for _ in range(rows // 200):
        cursor = "&cursor=" + user.call("GET", f"{path}?limit=200{cursor}")["next_cursor"]
    return f"{path}?limit=50{cursor}"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--users", type=click.IntRange(1000, 10**6), default=100_000)
@click.option("--games", type=click.IntRange(300, 10**4), default=1000)
@click.option("--samples", type=click.IntRange(1, 1000), default=30)
@click.option("--limit-ms", default=100.0)
def main(users, games, samples, limit_ms):
    with rig.production() as service:
        user = service.start().player()
        copy_mistakes(service, user, game_with_mistakes(user), games - 1)
        rate_users(service, users)
        service.execute("VACUUM ANALYZE")
        board = "/leaderboards/classic"
        paths = {
            "leaderboard, first page": board,
            "leaderboard, last pages": page_at(user, board, users - 200),
            "mistakes, first page": "/me/mistakes",
            "mistakes, a late page": page_at(user, "/me/mistakes", games - 200),
        }
        assert (
            user.call("GET", paths["leaderboard, last pages"])["results"][0]["rank"] > users - 400
        )
        for name, path in paths.items():
            assert len(user.call("GET", path)["results"]) == 50, name
        medians = {
            name: statistics.median(milliseconds(user, path) for _ in range(samples))
            for name, path in paths.items()
        }
    for name, median in medians.items():
        print(f"{name:<25}{median:>7.1f} ms")
    if slow := [name for name, median in medians.items() if median > limit_ms]:
        raise click.ClickException(f"Over {limit_ms:g} ms: {'; '.join(slow)}")


if __name__ == "__main__":
    main()
