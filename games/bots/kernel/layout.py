"""The records that compiled code works on. A rank here is its `Rules.strength`."""

from typing import Any, TypeAlias

import numpy as np

from games.engine.cards import ALL_RANKS, JOKERS, PLAIN_CARDS
from games.engine.rules import MAX_PLAYERS, MAX_ROW_SIZE

# Numba reads a record's fields as attributes, which no static type describes.
RulesRecord: TypeAlias = Any
Table: TypeAlias = Any
Thought: TypeAlias = Any
Thoughts: TypeAlias = Any
Weights: TypeAlias = Any

RANKS = len(ALL_RANKS)
NO_RANK = RANKS
MAX_CARDS = 2 * len(PLAIN_CARDS + JOKERS)

# The fields of `Traits` that compiled code reads. It learns what fits from the engine.
TRAITS = (
    *("see_through", "burns", "avenges", "reverses", "inverts", "skips", "goes_again"),
    *("attacks", "calls", "names_next"),
)

# The options of `Rules` that compiled code reads as they are.
PLAIN_OPTIONS = (
    *("voluntary_pick_up", "skips_stack", "match_drawn", "reveal_failed_flip", "cut_in"),
    *("face_up_pick_up", "hand_with_face_up", "face_up_singly", "lead_lowest", "swap"),
    *("row_size", "hand_size", "decks", "invisible_repeats"),
)

# The options that name a choice, each with its values. Compiled code has a value's index.
CHOICES = {
    "first_player": ("first_seat", "lowest_card", "lowest_face_up", "lowest_dealt"),
    "invert_lasts": ("game", "pile"),
    "chance": ("never", "stuck", "always"),
    "four_of_a_kind": ("together", "through_invisible", "one_play", "off"),
    "after_burn": ("same", "next"),
    "after_pick_up": ("same", "next"),
}
FIRST_SEAT, LOWEST_CARD, LOWEST_FACE_UP, LOWEST_DEALT = range(4)
GAME, PILE = range(2)
NEVER, STUCK, ALWAYS = range(3)
TOGETHER, THROUGH_INVISIBLE, ONE_PLAY, OFF = range(4)
SAME, NEXT = range(2)

# An open question, and an answer to the last of them, are each an index here.
QUESTIONS = (None, "victim", "next_player", "rank", "high_or_low")
VICTIM, NEXT_PLAYER, RANK, HIGH_OR_LOW = range(1, 5)
CALLS = (None, "higher", "lower")
HIGHER, LOWER = range(1, 3)

# The powers that the networks have learned. Any other is weighed as a plain card.
LEARNED_POWERS = (
    None,
    *("reset", "burn", "invisible", "vengeance"),
    *("lower", "skip", "reverse", "invert", "recycle", "again"),
)

# A grade says how good a rank is under any rules: the order spread over 0 to 10, from the
# hardest rank to shed to the easiest, and then the wild powers.
TOP_GRADE = 10
WILD_GRADES = 4
GRADES = TOP_GRADE + 1 + WILD_GRADES

# A move is `argument << KIND_BITS | kind`. The argument of LAY (a play, a match or a cut-in),
# PICK_UP and READY is a heap; of FLIP, an index into the face-down cards; of TARGET, a seat.
# That of CHOOSE is a rank or a call. PASS declines to move out of turn.
LAY, FLIP, PICK_UP, TARGET, READY, PASS, CHANCE, CHOOSE = range(8)
KIND_BITS = 3
KIND_MASK = (1 << KIND_BITS) - 1

RULES = np.dtype(
    [
        ("fits", np.int64, (len(CALLS), 2, RANKS + 1)),  # masks, by call, inverted and rank to beat
        ("mimics", np.int64),  # a mask
        ("mimicked", np.int64),  # a mask
        ("order_size", np.int64),
        ("wild", np.int64),  # a mask
        ("poor", np.int64, (2,)),  # masks of the low grades, by inverted
        ("good", np.int64, (2,)),  # masks of the high grades that are not wild
        ("power", np.int64, (RANKS,)),  # an index into LEARNED_POWERS
        *((trait, np.int8, (RANKS,)) for trait in TRAITS),
        ("grade", np.int64, (2, RANKS)),  # by inverted
        *((option, np.int64) for option in (*PLAIN_OPTIONS, *CHOICES)),
    ],
    align=True,
)

TABLE = np.dtype(
    [
        ("seats", np.int64),
        ("still_in", np.int64),
        ("next_place", np.int64),
        ("turn", np.int64),
        ("mover", np.int64),  # a seat that may move out of turn, or else the one on turn
        ("direction", np.int64),
        ("inverted", np.int64),
        ("question", np.int64),
        ("laid", np.int64),  # the heap of cards that wait for the answer before they act
        ("called", np.int64),
        ("attackers", np.int64),  # the heap of the pile's cards that leave if it is taken
        ("must_lead_lowest", np.int64),
        ("matcher", np.int64),
        ("matchable", np.int64),  # the heap that `matcher` may lay now
        ("idle_moves", np.int64),
        ("pile", np.int64),
        ("top", np.int64),
        ("run", np.int64),  # how many cards of rank `top` end the pile
        ("to_beat", np.int64),
        ("visible_run", np.int64),  # as `run`, for `to_beat` and leaving out invisible cards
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
        ("face_down", np.int8, (MAX_PLAYERS, MAX_ROW_SIZE)),
        ("dealt_face_up", np.int8, (MAX_PLAYERS, MAX_ROW_SIZE)),  # in the order of the deal
        ("draw", np.int8, (MAX_CARDS,)),  # top last
    ],
    align=True,
)

# There are two networks. One scores moves, and the other estimates how the game will end.
POLICY, VALUE = range(2)
WIDTH = 32

# Room to work in, for a situation or for one of its moves. A decision takes one for the
# situation, followed by one for each move.
THOUGHT = np.dtype(
    [
        ("sums", np.float32, (2, WIDTH)),  # of its features' weights, by network
        ("move", np.int64),
        ("score", np.float64),
        ("count", np.int64),
        ("features", np.uint16, (12 * RANKS + 4,)),
    ],
    align=True,
)
MAX_THOUGHTS = 4 * RANKS + 3
