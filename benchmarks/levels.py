"""How long `medium` and `hard` think: `uv run python -m benchmarks.levels`.

Both choose in the same positions, those of seeded games between `medium` and `normal`. It fails if
`medium` takes more than a tenth of the CPU time in any rule set.
"""

import random
import time

import click
import platformdirs

from games.bots import hard, loading, medium, normal
from games.bots.arena import play_game, strategy_of
from games.engine.deal import deal
from games.engine.rule_sets import RULE_SETS, house_rules


def positions(rule_set, games):
    views, rules, rng = [], house_rules(rule_set, 2), random.Random(1)

    def noting(view, rng):
        views.append(view)
        return medium.choose(view, rng)

    for _ in range(games):
        deck = rng.sample(full := rules.full_deck(), len(full))
        play_game(deal(rules, 2, deck), [noting, normal.choose], rng)
    return views


def milliseconds(level, views):
    choose, rng, began = strategy_of(level, hard.PLAYOUTS), random.Random(1), time.process_time()
    for view in views:
        choose(view, rng)
    return 1000 * (time.process_time() - began) / len(views)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1, 1000), default=10, help="For each rule set.")
def main(games):
    loading.warm_up(platformdirs.user_cache_path("shithead"))
    loading.wait_until_ready()
    slow = []
    for rule_set in RULE_SETS:
        views = positions(rule_set, games)
        quick, thorough = (milliseconds(level, views) for level in ("medium", "hard"))
        print(f"{rule_set:8} medium {quick:.2f} ms a move, hard {thorough:.2f} ms")
        if 10 * quick > thorough:
            slow.append(rule_set)
    if slow:
        raise click.ClickException(f"Over a tenth of hard's time: {', '.join(slow)}")


if __name__ == "__main__":
    main()
