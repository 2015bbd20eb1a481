from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import attrgetter
from typing import Any, Self

from games.engine.cards import Card, Rank, rank_of
from games.engine.pile import MustPlay, card_to_beat, fits
from games.engine.rules import Rules


class Phase(StrEnum):
    SETUP = "setup"
    PLAYING = "playing"
    FINISHED = "finished"


class End(StrEnum):
    PLAYED_OUT = "played_out"
    STALEMATE = "stalemate"


class Zone(StrEnum):
    HAND = "hand"
    FACE_UP = "face_up"
    FACE_DOWN = "face_down"
    DRAW = "draw"  # where a chance card comes from


class Question(StrEnum):
    """What the cards just laid ask of their player."""

    VICTIM = "victim"
    NEXT_PLAYER = "next_player"
    RANK = "rank"
    HIGH_OR_LOW = "high_or_low"


# These are stored only when they are set, as most games' rules never set them.
_SELDOM_SET = ("dealt_face_up", "must_lead_lowest", "question", "laid", "counts_as", "called")

SEAT_ZONES = (Zone.HAND, Zone.FACE_UP, Zone.FACE_DOWN)


@dataclass(slots=True)
class Player:
    hand: list[Card]
    face_up: list[Card]
    face_down: list[Card | None]  # by slot; None once it is flipped
    known: list[Card] = field(default_factory=list)  # hand cards that everyone saw go in
    matchable: list[Card] = field(default_factory=list)  # hand cards that may be matched now
    place: int | None = None

    @property
    def zone(self) -> Zone:
        """Where the player's next card must come from."""
        if self.hand:
            return Zone.HAND
        return Zone.FACE_UP if self.face_up else Zone.FACE_DOWN

    @property
    def playable(self) -> list[Card]:
        """The cards of the zone in use; none when that is the face-down cards."""
        return self.hand or self.face_up

    @property
    def slots(self) -> list[int]:
        return [slot for slot, card in enumerate(self.face_down) if card]

    @property
    def card_count(self) -> int:
        return len(self.hand) + len(self.face_up) + len(self.slots)

    def copy(self) -> "Player":
        return Player(
            self.hand[:],
            self.face_up[:],
            self.face_down[:],
            self.known[:],
            self.matchable[:],
            self.place,
        )

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(slots=True)
class State:
    """The whole table, secrets included. Only `play.py` modifies a state, and it copies first."""

    rules: Rules
    players: list[Player]
    draw: list[Card]  # top first
    pile: list[Card] = field(default_factory=list)  # bottom first
    burned: list[Card] = field(default_factory=list)  # seen leaving the game
    discarded: list[Card] = field(default_factory=list)  # left the game unseen
    ready: list[int] = field(default_factory=list)  # seats, in the order they got ready
    # No value from here on may be mutable, as copies share them.
    phase: Phase = Phase.SETUP
    turn: int | None = None
    direction: int = 1
    inverted: bool = False
    question: Question | None = None
    idle_moves: int = 0  # moves in a row that brought the end no nearer
    end: End | None = None
    # Only games whose rules need them set these two, and only until play is under way.
    dealt_face_up: tuple[Card, ...] = ()  # in the order of the deal, for `lowest_dealt`
    must_lead_lowest: bool = False
    laid: int = 0  # how many cards on top of the pile wait for the answer before they act
    counts_as: tuple[Rank, ...] = ()  # With mimic cards in the pack: each settled card of the pile.
    called: MustPlay | None = None  # the last answer to `HIGH_OR_LOW`

    def __post_init__(self) -> None:
        if self.rules.mimics and self.pile and not (self.counts_as or self.laid):
            self.counts_as = tuple(map(rank_of, self.pile))

    @property
    def counted_pile(self) -> Sequence[Card]:
        """The pile as `pile.py` takes it. A mimic card that has no rank yet is left out."""
        return self.counts_as if self.rules.mimics else self.pile

    @property
    def targeting(self) -> bool:
        return self.question in (Question.VICTIM, Question.NEXT_PLAYER)

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.place is None]

    @property
    def waiting_for(self) -> list[int]:
        """The seats that must move for the game to go on."""
        if self.phase == Phase.SETUP:
            return [seat for seat in self.still_in if seat not in self.ready]
        return [] if self.turn is None else [self.turn]

    @property
    def places(self) -> list[int | None]:
        return [player.place for player in self.players]

    @property
    def open_places(self) -> list[int]:
        taken = self.places
        return [place for place in range(1, len(self.players) + 1) if place not in taken]

    @property
    def loser(self) -> int | None:
        return self.places.index(len(self.players)) if self.phase == Phase.FINISHED else None

    def takes(self, card: Card | Rank) -> bool:
        """Whether the card fits the pile."""
        to_beat = card_to_beat(self.rules, self.counted_pile)
        return fits(self.rules, rank_of(card), to_beat, self.inverted, self.called)

    def next_after(self, seat: int) -> int:
        """The next seat still in, in the direction of play."""
        while True:
            seat = (seat + self.direction) % len(self.players)
            if self.players[seat].place is None:
                return seat

    def copy(self) -> "State":
        """`dataclasses.replace` would take a quarter of a move's time."""
        return State(
            self.rules,
            [player.copy() for player in self.players],
            self.draw[:],
            self.pile[:],
            self.burned[:],
            self.discarded[:],
            self.ready[:],
            *_immutable_values(self),
        )

    @classmethod
    def from_dict(cls, rules: Rules, data: Mapping[str, Any]) -> Self:
        typed = {
            "players": [Player(**player) for player in data["players"]],
            "phase": Phase(data["phase"]),
            "end": data["end"] and End(data["end"]),
            "dealt_face_up": tuple(data.get("dealt_face_up", ())),
            "counts_as": tuple(data.get("counts_as", ())),
            "question": Question(data["question"]) if "question" in data else None,
            "called": MustPlay(data["called"]) if "called" in data else None,
        }
        stored = {**data, **typed}
        if stored.pop("targeting"):
            stored["question"] = Question.VICTIM
        return cls(rules, **stored)

    def to_dict(self) -> dict[str, Any]:
        """For storage: secrets included, and without the rules, which never change."""
        data = {name: getattr(self, name) for name in self.__slots__ if name != "rules"}
        # This is how every release has stored the question of a vengeance card.
        data["targeting"] = self.question == Question.VICTIM
        for name in _SELDOM_SET:
            if not data[name] or data[name] == Question.VICTIM:
                del data[name]
            elif isinstance(data[name], tuple):
                data[name] = list(data[name])
        return {**data, "players": [player.to_dict() for player in self.players]}


_immutable_values = attrgetter(*State.__slots__[State.__slots__.index("phase") :])
