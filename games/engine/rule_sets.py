"""The named rule sets, which a table may change option by option."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.engine.conflicts import check_rules
from games.engine.powers import Power
from games.engine.rules import Chance, FirstPlayer, FourOfAKind, Rules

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
    "pub": Rules(
        powers={
            "2": Power.RESET,
            "3": Power.INVISIBLE,
            "7": Power.LOWER,
            "8": Power.SKIP,
            "T": Power.BURN,
        },
        never_on={"T": ["7"]},
        first_player=FirstPlayer.LOWEST_CARD,
        skips_stack=True,
        four_of_a_kind=FourOfAKind.THROUGH_INVISIBLE,
        cut_in=True,
        face_up_pick_up=True,
        hand_with_face_up=True,
    ),
    "vandtia": replace(
        _CLASSIC,
        second_powers={"2": Power.AGAIN},
        chance=Chance.STUCK,
        first_player=FirstPlayer.LOWEST_CARD,
        voluntary_pick_up=False,
    ),
}


DESCRIPTIONS = {
    "classic": "The game as most tables play it: twos reset the pile and tens burn it.",
    "wild": "The classic game, with powers on the sevens, eights, nines and jacks too.",
    "royal": "Court cards are wild, aces are low and jokers take revenge. No picking up at will.",
    "pub": "The commonest house rules together: invisible threes, low sevens and cutting in.",
    "vandtia": "The Swedish game: a two lets you go again, and when stuck you may take a chance.",
}


def house_rules(rule_set: str, players: int, overrides: Mapping[str, Any] | None = None) -> Rules:
    """A rule set with a table's own changes, checked for that many players."""
    changes = overrides or {}
    rules = Rules.from_dict({**RULE_SETS[rule_set].to_dict(), **changes})
    if "decks" not in changes:
        rules = Rules.from_dict({**rules.to_dict(), "decks": rules.decks_needed(players)})
    check_rules(rules, players)
    return rules
