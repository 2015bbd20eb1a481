from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self

from games.engine.cards import Card


class EventType(StrEnum):
    READY = "ready"
    STARTED = "started"
    PLAYED = "played"
    DREW = "drew"
    FLIP_FAILED = "flip_failed"
    PICKED_UP = "picked_up"
    BURNED = "burned"
    SKIPPED = "skipped"
    REVERSED = "reversed"
    INVERTED = "inverted"
    TARGETED = "targeted"
    RESIGNED = "resigned"
    WENT_OUT = "went_out"
    FINISHED = "finished"
    CHANCE_FAILED = "chance_failed"
    CHOSE = "chose"


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that a move did. Only `view.py` may turn it into something to send."""

    type: EventType
    seat: int | None = None
    cards: tuple[Card, ...] = ()  # seen by everyone
    secret: tuple[Card, ...] = ()  # seen by `seat` alone
    count: int | None = None
    zone: str | None = None
    slot: int | None = None
    reason: str | None = None
    direction: int | None = None
    on: bool | None = None
    place: int | None = None
    rank: str | None = None
    must_play: str | None = None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        typed = {
            "type": EventType(data["type"]),
            "cards": tuple(data.get("cards", ())),
            "secret": tuple(data.get("secret", ())),
        }
        return cls(**{**data, **typed})

    def to_dict(self) -> dict[str, Any]:
        """For storage: secrets included."""
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name in _FIELDS
            if (value := getattr(self, name)) not in (None, ())
        }


_FIELDS = tuple(field.name for field in fields(Event))
