"""The days that a slow game takes, with plans and without: `python -m benchmarks.slow_games`.

Four people play seeded games on the real actions, with a simulated clock and the `daily` clock's
terms. Each looks at their phone four times a day, at random times from 08:00 to 23:00, stays for a
minute, and decides as the `normal` bot would. The table starts them in `plan`, as
the browser offers, or in `off`. A stop is a wait for someone who is not looking.

The cost of a plan is found on the engine alone: each deal is played twice, with one seat on the
default plan and then deciding every move, against three `normal` bots.
"""

import os
import random
import statistics
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import count
from unittest.mock import patch

import click

from config.lib.startup import set_up_django
from games import bots
from games.engine.deal import deal
from games.engine.plan import Plan
from games.engine.play import apply
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.view import see

PLAYERS = 4
START = datetime(2027, 1, 4, 12, tzinfo=UTC)
STAY = timedelta(minutes=1)


def next_look(seed, seat, now):
    """When this person next has the game open, which is `now` during a look."""
    for day in count((now.date() - START.date()).days):
        rng, morning = random.Random(f"{seed} {seat} {day}"), START + timedelta(day, hours=-4)
        for look in sorted(morning + timedelta(hours=15 * rng.random()) for _ in range(4)):
            if now < look + STAY:
                return max(look, now)
    return None


def play_slowly(rule_set, seed, mode):
    """Give the days that the game took, and its stops."""
    from accounts.actions.sign_in import create_guest
    from games.actions import lobby, seating
    from games.actions.advance import advance_game
    from games.actions.moves import make_move
    from games.actions.preferences import change_preferences
    from games.actions.tables import Terms, create_game
    from games.clock.named import CLOCKS
    from games.queries.access import find_game

    now, stops, rng = START, 0, random.Random(seed)
    with (
        patch("django.utils.timezone.now", lambda: now),
        patch.object(seating, "shuffle", rng.shuffle),
    ):
        host, *guests = people = [create_guest(None, "").user for _ in range(PLAYERS)]
        for person in people:
            change_preferences(person, {"quiet_hours": 8})
        rules, clock = house_rules(rule_set, PLAYERS), CLOCKS["daily"]._asdict()
        game = create_game(
            host,
            Terms(rule_set, rules, PLAYERS, pace_seconds=1.5, starting_autopilot=mode, **clock),
        )
        for guest in guests:
            game = lobby.join(game.pk, guest, invited=True)
        by_id = {person.pk: person for person in people}
        while game.running:
            state = game.snapshot.state
            # Someone who has just drawn a match lays it before the pace is over.
            seats = [n for n in state.still_in if next_look(seed, n, now) == now]
            seats = [n for n in seats if state.players[n].matchable and n != state.turn]
            if not seats:
                now = max(now, game.paced_until)
                advance_game(game.pk, game.version)
                if (advanced := find_game(game.pk)).version != game.version:
                    game = advanced
                    continue
                seats = state.waiting_for
            look, seat = min((next_look(seed, seat, now), seat) for seat in seats)
            now, stops = look, stops + (look > now)
            move = bots.choose("normal", see(state, seat), rng)
            game = make_move(game.pk, by_id[game.seated[seat].user_id], move, game.version)
    return (now - START) / timedelta(days=1), stops


def place_of(rule_set, seed, level, plan):
    """Give the place of a seat that decides as `level` does whatever its plan leaves to it."""
    rng, rules, own = random.Random(seed), house_rules(rule_set, PLAYERS), seed % PLAYERS
    deck = rules.full_deck()
    rng.shuffle(deck)
    state = deal(rules, PLAYERS, deck)
    while state.players[own].place is None:
        matching = [seat for seat, player in enumerate(state.players) if player.matchable]
        for seat in matching + state.waiting_for:
            view = see(state, seat)
            planned = plan and seat == own and plan.choose(view)
            if move := planned or bots.choose(level if seat == own else "normal", view, rng):
                state, _ = apply(state, seat, move)
                break
    return state.players[own].place


def report_days(rule_set, games):
    medians = {}
    for mode in "off", "plan":
        days, stops = zip(
            *(play_slowly(rule_set, seed, mode) for seed in range(games)), strict=True
        )
        medians[mode] = statistics.median(days)
        print(
            f"{rule_set:8} {mode:5} {medians[mode]:5.1f} days, {statistics.median(stops):.0f} stops"
        )
    print(f"{rule_set:8} ratio {medians['plan'] / medians['off']:5.2f}", flush=True)


def report_cost(rule_set, deals, level):
    lost = [
        place_of(rule_set, seed, level, Plan()) - place_of(rule_set, seed, level, None)
        for seed in range(deals)
    ]
    mean, error = statistics.mean(lost), 1.96 * statistics.stdev(lost) / deals**0.5
    print(f"{rule_set:8} a plan costs `{level}` {mean:+.2f} ± {error:.2f} places", flush=True)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(0, 1000), default=21, help="For the days.")
@click.option("--deals", type=click.IntRange(0, 10_000), default=200, help="For the cost.")
@click.option("--level", type=click.Choice(bots.LEVELS), default="normal", help="For the cost.")
def main(games, deals, level):
    from django.core.management import call_command

    with tempfile.TemporaryDirectory() as folder:
        for name in "DATABASE_URL", "REDIS_URL":
            os.environ.pop(name, None)
        os.environ["SHITHEAD_DATA_DIR"] = folder
        set_up_django()
        call_command("migrate", verbosity=0)
        with patch("games.news.changes.enqueue"):  # The loop above stands in for the workers.
            for rule_set in RULE_SETS:
                if games:
                    report_days(rule_set, games)
                if deals > 1:
                    report_cost(rule_set, deals, level)


if __name__ == "__main__":
    main()
