"""The named rule sets, which a table may change option by option."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.engine.powers import Power
from games.engine.rules import FirstPlayer, Rules, decks_for

_CLASSIC = Rules(powers={"2": Power.RESET, "T": Power.BURN})

RULE_SETS = {
    "classic": _CLASSIC,
    "wild": replace(
        _CLASSIC,
        powers={
            "2": Power.RESET,
            "7": Power.LOWER,
            "8": Power.SKIP,
            "9": Power.INVISIBLE,
            "T": Power.BURN,
            "J": Power.REVERSE,
        },
    ),
    "royal": Rules(
        powers={
            "4": Power.INVERT,
            "5": Power.SKIP,
            "6": Power.REVERSE,
            "J": Power.INVISIBLE,
            "Q": Power.BURN,
            "K": Power.RESET,
            "A": Power.RECYCLE,
            "X": Power.VENGEANCE,
        },
        first_player=FirstPlayer.LOWEST_CARD,
        voluntary_pick_up=False,
        auto_pick_up=True,
        skips_stack=True,
        match_drawn=True,
        reveal_failed_flip=False,
    ),
}

DESCRIPTIONS = {
    "classic": "The game as most tables play it: twos reset the pile and tens burn it.",
    "wild": "The classic game, with powers on the sevens, eights, nines and jacks too.",
    "royal": "Court cards are wild, aces are low and jokers take revenge. No picking up at will.",
}


def house_rules(rule_set: str, players: int, overrides: Mapping[str, Any] | None = None) -> Rules:
    """A rule set with a table's own changes, checked for that many players."""
    defaults = {**RULE_SETS[rule_set].to_dict(), "decks": decks_for(players)}
    rules = Rules.from_dict({**defaults, **(overrides or {})})
    rules.check(players)
    return rules
