"""The rule sets, in words that a client can show."""

from games.engine.rule_sets import DESCRIPTIONS, RULE_SETS
from games.engine.rules import Rules
from games.presenters.views import Json


def describe_rule_sets() -> list[Json]:
    return [_describe(name, rules) for name, rules in RULE_SETS.items()]


def _describe(name: str, rules: Rules) -> Json:
    return {
        "name": name,
        "description": DESCRIPTIONS[name],
        "rules": rules.to_dict(),
        "order": list(rules.order),
        "powers": [
            {
                "rank": rank,
                "power": power,
                "wild": rules.is_wild(rank),
                "description": rules.traits_of(rank).description,
            }
            for rank, power in rules.powers.items()
        ],
    }
