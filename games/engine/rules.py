from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from games.engine.cards import ALL_RANKS, JOKER, JOKERS, PLAIN_CARDS, RANKS, Card, Rank, rank_of
from games.engine.errors import Invalid
from games.engine.powers import PLAIN, POWERS, WILD_POWERS, Power, Traits

MIN_PLAYERS = 2
MAX_PLAYERS = 9
MAX_PLAYERS_ON_ONE_PACK = 5
HAND_SIZE = 3
RUN_THAT_BURNS = 4
STALEMATE_MOVES = 200


class FirstPlayer(StrEnum):
    FIRST_SEAT = "first_seat"
    LOWEST_CARD = "lowest_card"


class InvertLasts(StrEnum):
    GAME = "game"
    PILE = "pile"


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

    def __hash__(self) -> int:
        return hash(frozenset(self.powers.items()))

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> "Rules":
        """An absent option takes its default, so games stored before it existed still open.

        The same options give the same object, which keeps its cached properties.
        """
        powers = tuple(options["powers"].get(rank) for rank in ALL_RANKS)
        return cls._shared(**{**options, "powers": powers})

    @classmethod
    @lru_cache(maxsize=256)
    def _shared(cls, **options: Any) -> "Rules":
        powers = zip(ALL_RANKS, options["powers"], strict=True)
        options["powers"] = {rank: Power(power) for rank, power in powers if power}
        for option in fields(cls):
            if isinstance(option.default, StrEnum) and option.name in options:
                options[option.name] = type(option.default)(options[option.name])
        return cls(**options)

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS}

    def power_of(self, card: Card | Rank) -> Power | None:
        return self.powers.get(rank_of(card))

    def traits_of(self, card: Card | Rank) -> Traits:
        power = self.power_of(card)
        return POWERS[power] if power else PLAIN

    def is_wild(self, card: Card | Rank) -> bool:
        return self.power_of(card) in WILD_POWERS

    @cached_property
    def order(self) -> tuple[Rank, ...]:
        """The ranks that are not wild, weakest first."""
        ranks = (rank for rank in RANKS if not self.is_wild(rank))
        return tuple(sorted(ranks, key=lambda rank: not self.traits_of(rank).wraps_round))

    @cached_property
    def strength(self) -> dict[Rank, int]:
        """Each rank's place in the order, with the wild ranks after it."""
        wild = (rank for rank in ALL_RANKS if self.is_wild(rank))
        return {rank: place for place, rank in enumerate((*self.order, *wild))}

    def weakest_first(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self._place_in_hand.__getitem__)

    @cached_property
    def _place_in_hand(self) -> dict[Card, int]:
        in_order = sorted(set(self.full_deck()), key=lambda card: (self.strength[card[0]], card))
        return {card: place for place, card in enumerate(in_order)}

    def full_deck(self) -> list[Card]:
        jokers = JOKERS if JOKER in self.powers else ()
        return [*PLAIN_CARDS, *jokers] * self.decks

    def check(self, players: int) -> None:
        """Raise `Invalid` unless `players` can play by these rules."""
        if sum(self.traits_of(rank).wraps_round for rank in self.powers) > 1:
            raise Invalid("/powers", "Only one rank can have recycle.")
        if JOKER in self.powers and not self.is_wild(JOKER):
            wild = ", ".join(sorted(WILD_POWERS))
            raise Invalid(f"/powers/{JOKER}", f"Jokers take only a wild power: {wild}.")
        if len(self.order) < 2:
            raise Invalid("/powers", "At least two ranks must be left without a wild power.")
        if self.decks < decks_for(players):
            raise Invalid("/decks", f"{players} players need two packs.")


OPTIONS = tuple(option.name for option in fields(Rules))


def decks_for(players: int) -> int:
    return 1 if players <= MAX_PLAYERS_ON_ONE_PACK else 2
