"""The records that compiled code works on. A rank here is its `Rules.strength`."""

from typing import Any, TypeAlias

import numpy as np

from games.engine.cards import ALL_RANKS, JOKERS, PLAIN_CARDS
from games.engine.rules import HAND_SIZE, MAX_PLAYERS

# Numba reads a record's fields as attributes, which no static type describes.
RulesRecord: TypeAlias = Any
Table: TypeAlias = Any
Weights: TypeAlias = Any

RANKS = len(ALL_RANKS)
NO_RANK = RANKS
MAX_CARDS = 2 * len(PLAIN_CARDS + JOKERS)

# The fields of `Traits` that compiled code reads. It learns what fits from the engine.
TRAITS = ("see_through", "burns", "avenges", "reverses", "inverts", "skips")

# The powers that weights.json has a column for. Any other is weighed as a plain card.
LEARNED_POWERS = (
    None,
    *("reset", "burn", "invisible", "vengeance", "lower", "skip", "reverse", "invert", "recycle"),
)

# A grade says how good a rank is under any rules: the order spread over 0 to 10, from the
# hardest rank to shed to the easiest, and then the wild powers.
TOP_GRADE = 10
WILD_GRADES = 4
GRADES = TOP_GRADE + 1 + WILD_GRADES

# A move is `argument << KIND_BITS | kind`. The argument of LAY (a play or a match) and READY is
# a heap; of FLIP, an index into the face-down cards; of TARGET, a seat. PASS declines a match.
LAY, FLIP, PICK_UP, TARGET, READY, PASS = range(6)
KIND_BITS = 3
KIND_MASK = (1 << KIND_BITS) - 1

RULES = np.dtype(
    [
        ("fits", np.int64, (2, RANKS + 1)),  # masks, by inverted and the rank to beat
        ("wild", np.int64),  # a mask
        ("poor", np.int64, (2,)),  # masks of the low grades, by inverted
        ("good", np.int64, (2,)),  # masks of the high grades that are not wild
        ("power", np.int64, (RANKS,)),  # an index into LEARNED_POWERS
        *((trait, np.int8, (RANKS,)) for trait in TRAITS),
        ("grade", np.int64, (2, RANKS)),  # by inverted
        ("lowest_card_leads", np.bool_),
        ("voluntary_pick_up", np.bool_),
        ("skips_stack", np.bool_),
        ("match_drawn", np.bool_),
        ("reveal_failed_flip", np.bool_),
        ("invert_ends_with_pile", np.bool_),
    ],
    align=True,
)

TABLE = np.dtype(
    [
        ("seats", np.int64),
        ("still_in", np.int64),
        ("next_place", np.int64),
        ("turn", np.int64),
        ("direction", np.int64),
        ("inverted", np.int64),
        ("targeting", np.int64),
        ("matcher", np.int64),
        ("matchable", np.int64),  # the heap that `matcher` may lay now
        ("idle_moves", np.int64),
        ("pile", np.int64),
        ("top", np.int64),
        ("run", np.int64),  # how many cards of rank `top` end the pile
        ("to_beat", np.int64),
        ("unseen", np.int64),  # the heap of cards that a spectator cannot place
        ("draw_count", np.int64),
        ("first_draw_count", np.int64),  # after the deal
        ("hand", np.int64, (MAX_PLAYERS,)),
        ("known", np.int64, (MAX_PLAYERS,)),
        ("face_up", np.int64, (MAX_PLAYERS,)),
        ("hidden_count", np.int8, (MAX_PLAYERS,)),  # hand cards that are yet to be guessed
        ("face_down_count", np.int8, (MAX_PLAYERS,)),
        ("place", np.int8, (MAX_PLAYERS,)),  # 0 while still in
        ("choosing", np.int8, (MAX_PLAYERS,)),  # yet to choose the face-up cards
        ("face_down", np.int8, (MAX_PLAYERS, HAND_SIZE)),
        ("draw", np.int8, (MAX_CARDS,)),  # top last
        ("options", np.int64, (3 * RANKS + 1,)),  # room for the policy to list moves in
    ],
    align=True,
)
