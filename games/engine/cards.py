from collections.abc import Iterable, Sequence
from typing import TypeAlias

from games.engine.errors import Invalid

Card: TypeAlias = str
Rank: TypeAlias = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKER = "X"
ALL_RANKS = (*RANKS, JOKER)

PLAIN_CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
JOKERS = ("XR", "XB")

# Phone keyboards add a variation selector to a suit symbol.
_SPELLINGS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


def rank_of(card: Card) -> Rank:
    return card[0]


def read_card(text: str) -> Card:
    """Read a card as people type it: `10h`, `th`, `10♥` and ` TH ` are all `TH`."""
    card = _tidy(text)
    if card not in PLAIN_CARDS and card not in JOKERS:
        raise Invalid(
            "",
            f"{text[:20]!r} is not a card. Give a rank from {RANKS} and a suit from {SUITS}, "
            "such as 7H, or a joker, XR or XB.",
        )
    return card


def read_rank(text: str) -> Rank:
    rank = _tidy(text)
    if rank not in ALL_RANKS:
        raise Invalid("", f"{text[:20]!r} is not a rank. Use one of {' '.join(ALL_RANKS)}.")
    return rank


def _tidy(text: str) -> str:
    return "".join(text.split()).upper().translate(_SPELLINGS).replace("10", "T")


def missing(wanted: Iterable[Card], held: Iterable[Card]) -> list[Card]:
    """The cards of `wanted` that are not in `held`. Duplicates are counted one for one."""
    rest = list(wanted)
    for card in held:
        if card in rest:
            rest.remove(card)
    return rest


def spell(cards: Sequence[Card]) -> str:
    return " ".join(cards)
