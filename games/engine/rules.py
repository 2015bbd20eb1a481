from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from games.engine import FORMAT
from games.engine.cards import ALL_RANKS, JOKER, JOKERS, PLAIN_CARDS, RANKS, Card, Rank, rank_of
from games.engine.powers import PLAIN, POWERS, WILD_POWERS, Power, Traits, combine

MIN_PLAYERS = 2
MAX_PLAYERS = 9
MAX_PLAYERS_ON_ONE_PACK = 5
HAND_SIZE = 3
MAX_ROW_SIZE = 6
MAX_HAND_SIZE = 7
RUN_THAT_BURNS = 4
STALEMATE_MOVES = 200


class FirstPlayer(StrEnum):
    FIRST_SEAT = "first_seat"
    LOWEST_CARD = "lowest_card"
    LOWEST_FACE_UP = "lowest_face_up"
    LOWEST_DEALT = "lowest_dealt"


class InvertLasts(StrEnum):
    GAME = "game"
    PILE = "pile"


class Chance(StrEnum):
    NEVER = "never"
    STUCK = "stuck"
    ALWAYS = "always"


class FourOfAKind(StrEnum):
    TOGETHER = "together"
    THROUGH_INVISIBLE = "through_invisible"
    ONE_PLAY = "one_play"
    OFF = "off"


class Leads(StrEnum):
    """Who starts the new pile: the player who ended the old one, or the one after them."""

    SAME = "same"
    NEXT = "next"


@dataclass(frozen=True)
class Rules:
    """Every option of a table. A rule set is an instance of this; no code branches on its name."""

    powers: Mapping[Rank, Power]
    first_player: FirstPlayer = FirstPlayer.FIRST_SEAT
    voluntary_pick_up: bool = True
    auto_pick_up: bool = False
    skips_stack: bool = False
    match_drawn: bool = False
    reveal_failed_flip: bool = True
    invert_lasts: InvertLasts = InvertLasts.GAME
    decks: int = 1

    second_powers: Mapping[Rank, Power] = field(default_factory=dict)
    never_on: Mapping[Rank, list[Rank]] = field(default_factory=dict)
    also_on: Mapping[Rank, list[Rank]] = field(default_factory=dict)

    chance: Chance = Chance.NEVER
    four_of_a_kind: FourOfAKind = FourOfAKind.TOGETHER
    cut_in: bool = False
    face_up_pick_up: bool = False
    hand_with_face_up: bool = False
    face_up_singly: bool = False
    after_burn: Leads = Leads.SAME
    after_pick_up: Leads = Leads.NEXT

    row_size: int = 3
    hand_size: int = HAND_SIZE
    start_card: bool = False
    draws: bool = True
    swap: bool = True
    lead_lowest: bool = False

    mimic_ranks: Sequence[Rank] = field(default_factory=list)  # With none, all that are allowed.
    invisible_repeats: bool = False

    # It is no option, but the game's own: a fix to the engine asks it whether to apply.
    format: int = FORMAT

    def __hash__(self) -> int:
        return hash(frozenset(self.powers.items()))

    @classmethod
    def from_dict(cls, options: Mapping[str, Any], format: int = FORMAT) -> "Rules":
        """An absent option takes its default, so games stored before it existed still open.

        The same options give the same object, which keeps its cached properties.
        """
        hashable = dict(options, format=format)
        hashable["powers"] = tuple(options["powers"].items())
        hashable["second_powers"] = tuple(options.get("second_powers", {}).items())
        hashable["mimic_ranks"] = tuple(options.get("mimic_ranks", ()))
        for name in _RANK_MAPS:
            hashable[name] = tuple((rank, tuple(on)) for rank, on in options.get(name, {}).items())
        return cls._shared(tuple(hashable.items()))

    @classmethod
    @lru_cache(maxsize=256)
    def _shared(cls, items: tuple[tuple[str, Any], ...]) -> "Rules":
        options = dict(items)
        for name in _POWER_MAPS:
            given = dict(options[name])
            options[name] = {rank: Power(given[rank]) for rank in _in_rank_order(given)}
        for name in _RANK_MAPS:
            given = {rank: _in_rank_order(on) for rank, on in options[name] if on}
            options[name] = {rank: given[rank] for rank in _in_rank_order(given)}
        options["mimic_ranks"] = _in_rank_order(options["mimic_ranks"])
        for option in fields(cls):
            if isinstance(option.default, StrEnum) and option.name in options:
                options[option.name] = type(option.default)(options[option.name])
        return cls(**options)

    def to_dict(self) -> dict[str, Any]:
        return self._options.copy()

    def to_brief_dict(self) -> dict[str, Any]:
        """The powers, and the options that differ from their defaults."""
        defaults = Rules(self.powers).to_dict()
        changed = {name: value for name, value in self._options.items() if value != defaults[name]}
        return {"powers": self.powers} | changed

    @cached_property
    def _options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS}

    def power_of(self, card: Card | Rank) -> Power | None:
        return self.powers.get(rank_of(card))

    def traits_of(self, card: Card | Rank) -> Traits:
        """What the card's power does, together with its second power."""
        return self._traits.get(rank_of(card), PLAIN)

    @cached_property
    def _traits(self) -> dict[Rank, Traits]:
        traits = {rank: POWERS[power] for rank, power in self.powers.items()}
        for rank, power in self.second_powers.items():
            traits[rank] = combine(traits.get(rank, PLAIN), POWERS[power])
        return traits

    @cached_property
    def mimics(self) -> tuple[Rank, ...]:
        """The ranks whose cards stand for another."""
        return tuple(rank for rank in self.powers if self.traits_of(rank).mimics)

    @cached_property
    def mimicked(self) -> tuple[Rank, ...]:
        """The ranks that they may stand for, weakest first."""
        return tuple(
            rank
            for rank in self.strength
            if rank in (self.mimic_ranks or self.strength)
            and not (self.traits_of(rank).mimics or self.traits_of(rank).avenges)
        )

    def is_wild(self, card: Card | Rank) -> bool:
        return self.power_of(card) in WILD_POWERS

    @cached_property
    def order(self) -> tuple[Rank, ...]:
        """The ranks that are not wild, weakest first."""
        ranks = (rank for rank in RANKS if not self.is_wild(rank))
        return tuple(sorted(ranks, key=lambda rank: not self.traits_of(rank).wraps_round))

    @cached_property
    def wild(self) -> tuple[Rank, ...]:
        return tuple(rank for rank in ALL_RANKS if self.is_wild(rank))

    @cached_property
    def strength(self) -> dict[Rank, int]:
        """Each rank's place in the order, with the wild ranks after it."""
        return {rank: place for place, rank in enumerate((*self.order, *self.wild))}

    def weakest_first(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self._place_in_hand.__getitem__)

    @cached_property
    def _place_in_hand(self) -> dict[Card, int]:
        in_order = sorted(set(self.full_deck()), key=lambda card: (self.strength[card[0]], card))
        return {card: place for place, card in enumerate(in_order)}

    def pack(self) -> list[Card]:
        return [*PLAIN_CARDS, *(JOKERS if JOKER in self.powers else ())]

    def full_deck(self) -> list[Card]:
        return self.pack() * self.decks

    def cards_dealt(self, players: int) -> int:
        """How many cards the deal takes, the start card included."""
        return players * (2 * self.row_size + self.hand_size) + self.start_card

    def decks_needed(self, players: int) -> int:
        too_few = self.cards_dealt(players) > len(self.pack())
        return 2 if too_few or players > MAX_PLAYERS_ON_ONE_PACK else 1


OPTIONS = tuple(option.name for option in fields(Rules) if option.name != "format")

_POWER_MAPS = ("powers", "second_powers")
_RANK_MAPS = ("never_on", "also_on")


def _in_rank_order(ranks: Iterable[Rank]) -> list[Rank]:
    return sorted(set(ranks), key=ALL_RANKS.index)
