"""Draws house rules at random, for the arena and for training."""

import random
from typing import Any

from games.engine.cards import ALL_RANKS, JOKER, RANKS, Rank
from games.engine.errors import Invalid
from games.engine.powers import SECOND_POWERS, WILD_POWERS, Power
from games.engine.rule_sets import house_rules
from games.engine.rules import (
    MAX_HAND_SIZE,
    MAX_ROW_SIZE,
    Chance,
    FirstPlayer,
    FourOfAKind,
    InvertLasts,
    Leads,
    Rules,
)

_SWITCHES = (
    *("voluntary_pick_up", "auto_pick_up", "skips_stack", "match_drawn", "reveal_failed_flip"),
    *("cut_in", "face_up_pick_up", "hand_with_face_up", "face_up_singly"),
    *("start_card", "lead_lowest", "invisible_repeats"),
)


def random_rules(rng: random.Random, players: int) -> Rules:
    """Any power on any rank, any value of every option, and any size that can be dealt."""
    while True:
        try:
            return house_rules("classic", players, _options(rng))
        except Invalid:
            continue


def _options(rng: random.Random) -> dict[str, Any]:
    powers = {rank: rng.choice(list(Power)) for rank in rng.sample(RANKS, rng.randint(0, 13))}
    if rng.random() < 0.5:
        powers[JOKER] = rng.choice(sorted(WILD_POWERS))
    return {
        "powers": powers,
        "second_powers": _second_powers(rng, powers),
        "never_on": _ranks_on_ranks(rng),
        "also_on": {
            rank: on for rank, on in _ranks_on_ranks(rng).items() if powers.get(rank) != Power.MIMIC
        },
        "mimic_ranks": _mimic_ranks(rng, powers),
        "first_player": rng.choice(list(FirstPlayer)),
        "invert_lasts": rng.choice(list(InvertLasts)),
        "chance": rng.choice(list(Chance)),
        "four_of_a_kind": rng.choice(list(FourOfAKind)),
        "after_burn": rng.choice(list(Leads)),
        "after_pick_up": rng.choice(list(Leads)),
        "decks": rng.randint(1, 2),
        "row_size": rng.choice([3, rng.randint(1, MAX_ROW_SIZE)]),
        "hand_size": rng.choice([3, rng.randint(1, MAX_HAND_SIZE)]),
        "draws": rng.random() < 0.8,
        "swap": rng.random() < 0.7,
        **{switch: rng.random() < 0.5 for switch in _SWITCHES},
    }


def _second_powers(rng: random.Random, powers: dict[Rank, Power]) -> dict[Rank, Power]:
    return {
        rank: second
        for rank, first in powers.items()
        if (second := rng.choice(SECOND_POWERS)) != first
        and first not in (Power.BURN, Power.VENGEANCE, Power.MIMIC)
        and (first != Power.NAME_NEXT or second == Power.REVERSE)
        and {first, second} != {Power.AGAIN, Power.SKIP}
        and rng.random() < 0.25
    }


def _ranks_on_ranks(rng: random.Random) -> dict[Rank, list[Rank]]:
    ranks = rng.sample(ALL_RANKS, rng.choice([0, 1, 2, 5]))
    return {rank: rng.sample(ALL_RANKS, rng.choice([1, 2, 4, len(ALL_RANKS)])) for rank in ranks}


def _mimic_ranks(rng: random.Random, powers: dict[Rank, Power]) -> list[Rank]:
    ranks = rng.sample(RANKS, rng.choice([0, 0, 1, 5]))
    return [rank for rank in ranks if powers.get(rank) not in (Power.MIMIC, Power.VENGEANCE)]
