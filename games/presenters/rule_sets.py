"""Rule sets and house rules, in words that a client can show."""

from collections.abc import Mapping

from games.engine.cards import Rank
from games.engine.powers import Power
from games.engine.rule_sets import DESCRIPTIONS, RULE_SETS, house_rules
from games.engine.rules import MIN_PLAYERS, Rules
from games.models import SavedRules
from games.presenters.differences import differences
from games.presenters.powers import power_description
from games.presenters.rulebook import rulebook
from games.presenters.views import Json


def describe_rule_sets() -> list[Json]:
    return [
        {"name": name, "description": DESCRIPTIONS[name], **_in_words(rules)}
        for name, rules in RULE_SETS.items()
    ]


def describe_house_rules(rule_set: str, rules: Rules, players: int) -> Json:
    return {
        "rule_set": rule_set,
        **_in_words(rules),
        "differences": differences(rule_set, rules, players),
        "rulebook": rulebook(rules),
    }


def describe_saved(saved: SavedRules) -> Json:
    rules = house_rules(saved.rule_set, MIN_PLAYERS, saved.rules)
    return {
        "id": saved.pk,
        "name": saved.name,
        "rule_set": saved.rule_set,
        "rules": saved.rules,
        "differences": differences(saved.rule_set, rules, MIN_PLAYERS),
        "created_at": saved.created_at,
    }


def _in_words(rules: Rules) -> Json:
    return {
        "rules": rules.to_dict(),
        "order": list(rules.order),
        "wild": list(rules.wild),
        "powers": _describe_powers(rules, rules.powers),
        "second_powers": _describe_powers(rules, rules.second_powers),
    }


def _describe_powers(rules: Rules, powers: Mapping[Rank, Power]) -> list[Json]:
    return [
        {
            "rank": rank,
            "power": power,
            "wild": rules.is_wild(rank),
            "description": power_description(rules, rank, power),
        }
        for rank, power in powers.items()
    ]
