from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from games.engine.cards import Card, Rank


class MoveType(StrEnum):
    READY = "ready"
    PLAY = "play"
    MATCH = "match"
    FLIP = "flip"
    PICK_UP = "pick_up"
    TARGET = "target"
    RESIGN = "resign"
    CHANCE = "chance"
    CUT_IN = "cut_in"
    CHOOSE = "choose"


# These moves do not depend on the state of the table, so they need no turn and no version.
VERSIONLESS_MOVES = frozenset({MoveType.READY, MoveType.RESIGN})
ANSWERS = frozenset({MoveType.TARGET, MoveType.CHOOSE})


@dataclass(frozen=True, slots=True)
class Move:
    type: MoveType
    cards: tuple[Card, ...] = ()  # play, match, cut_in, and the face-up cards of a pick_up
    face_up: tuple[Card, ...] = ()  # ready; none keeps the cards as dealt
    slot: int | None = None  # flip
    seat: int | None = None  # target
    rank: Rank | None = None  # choose
    must_play: str | None = None  # choose

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            MoveType(data["type"]),
            tuple(data.get("cards", ())),
            tuple(data.get("face_up", ())),
            data.get("slot"),
            data.get("seat"),
            data.get("rank"),
            data.get("must_play"),
        )

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"type": self.type}
        if self.cards:
            data["cards"] = list(self.cards)
        if self.face_up:
            data["face_up"] = list(self.face_up)
        if self.slot is not None:
            data["slot"] = self.slot
        if self.seat is not None:
            data["seat"] = self.seat
        if self.rank:
            data["rank"] = self.rank
        if self.must_play:
            data["must_play"] = self.must_play
        return data

    def same_as(self, other: "Move") -> bool:
        """Equal, in whatever order the cards are named."""
        return (
            (self.type, self.slot, self.seat) == (other.type, other.slot, other.seat)
            and (self.rank, self.must_play) == (other.rank, other.must_play)
            and sorted(self.cards) == sorted(other.cards)
            and sorted(self.face_up) == sorted(other.face_up)
        )


CHANCE = Move(MoveType.CHANCE)
PICK_UP = Move(MoveType.PICK_UP)
RESIGN = Move(MoveType.RESIGN)
