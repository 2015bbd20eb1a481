"""How `hard` does with powers that it never learned: `uv run python -m benchmarks.powers`.

Each power is added to `classic`, and `hard` plays the arena's deals against the baseline.
"""

from games.bots import hard
from games.bots.arena import play_deal, rate
from games.engine.rule_sets import RULE_SETS, house_rules
from tests.system import kernel

ADDED = {"X": "mimic", "3": "attack", "7": "high_or_low", "A": "name_next"}
DEALS, SEED = 100, 2027


def main():
    kernel.load()
    for rank, power in ADDED.items():
        rules = house_rules("classic", 2, {"powers": {**RULE_SETS["classic"].powers, rank: power}})
        line_up = ["hard", "baseline"]
        deals = [play_deal(rules, line_up, hard.PLAYOUTS, SEED, number) for number in range(DEALS)]
        won = rate(deals, entrant=0, place=1)
        print(f"{rank} {power:<12} {won.mean:.1%} ({won.low:.1%} to {won.high:.1%})", flush=True)


if __name__ == "__main__":
    main()
