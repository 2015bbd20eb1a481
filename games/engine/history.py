"""The log of moves, and the snapshot that results. Live play and replays share this code."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from games.engine.events import Event
from games.engine.moves import Move, MoveType
from games.engine.play import apply
from games.engine.rules import Rules
from games.engine.state import State

_NOT_PLAYING = (MoveType.READY, MoveType.RESIGN)


class Source(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    FORCED = "forced"
    TIMEOUT = "timeout"
    AUTOPILOT = "autopilot"
    STAFF = "staff"  # They end a game as void by resigning every seat.


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log, secrets included."""

    version: int
    seat: int
    source: Source
    at: datetime
    move: Move
    events: tuple[Event, ...]

    def has_secret_for(self, seat: int) -> bool:
        return any(event.secret and event.seat == seat for event in self.events)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            data["version"],
            data["seat"],
            Source(data["source"]),
            datetime.fromisoformat(data["at"]),
            Move.from_dict(data["move"]),
            tuple(map(Event.from_dict, data["events"])),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "seat": self.seat,
            "source": self.source,
            "at": self.at.isoformat(),
            "move": self.move.to_dict(),
            "events": [event.to_dict() for event in self.events],
        }


def is_void(log: Iterable[Entry]) -> bool:
    """Whether a game with this log ended before two seats had each really played."""
    played = set()
    for entry in log:
        if entry.source != Source.TIMEOUT and entry.move.type not in _NOT_PLAYING:
            played.add(entry.seat)
            if len(played) == 2:
                return False
    return True


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The game after some move. It can always be rebuilt from the first state and the log."""

    state: State
    last: Entry | None
    own_versions: tuple[int, ...]  # by seat: the last move that the player made themselves
    missed_turns: tuple[int, ...]  # by seat: turns timed out since then

    @classmethod
    def first(cls, state: State) -> Self:
        zeros = (0,) * len(state.players)
        return cls(state, None, zeros, zeros)

    @property
    def version(self) -> int:
        return self.last.version if self.last else 0

    def after(self, seat: int, move: Move, source: Source, at: datetime) -> "Snapshot":
        """Return the next snapshot, or raise `IllegalMove`."""
        state, events = apply(self.state, seat, move)
        if move.type == MoveType.READY and not move.face_up:
            move = replace(move, face_up=tuple(state.players[seat].face_up))
        entry = Entry(self.version + 1, seat, source, at, move, tuple(events))
        own_versions, missed_turns = list(self.own_versions), list(self.missed_turns)
        if source == Source.PLAYER:
            own_versions[seat], missed_turns[seat] = entry.version, 0
        elif source == Source.TIMEOUT and not self._in_missed_turn(seat):
            missed_turns[seat] += 1
        return Snapshot(state, entry, tuple(own_versions), tuple(missed_turns))

    def _in_missed_turn(self, seat: int) -> bool:
        """Whether this turn has already timed out.

        A turn of several moves counts as missed once, and set-up is a turn of its own.
        """
        last = self.last
        return (
            last is not None
            and (last.seat, last.source) == (seat, Source.TIMEOUT)
            and last.move.type != MoveType.READY
        )

    @classmethod
    def from_dict(cls, rules: Rules, data: Mapping[str, Any]) -> Self:
        return cls(
            State.from_dict(rules, data["state"]),
            data["last"] and Entry.from_dict(data["last"]),
            tuple(data["own_versions"]),
            tuple(data["missed_turns"]),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "state": self.state.to_dict(),
            "last": self.last and self.last.to_dict(),
            "own_versions": list(self.own_versions),
            "missed_turns": list(self.missed_turns),
        }


def is_abandoned(now: Snapshot, seat: int, bots: Container[int], log: Iterable[Entry]) -> bool:
    """Whether everybody has left a game in which a time-out is about to resign this seat.

    `log` must reach back to the seat's own last move.
    """
    if 1 in now.state.places:  # Someone has gone out.
        return False
    absent: set[int] = set()
    for entry in log:
        unanswered = entry.source == Source.TIMEOUT and entry.version > now.own_versions[entry.seat]
        # The others' missed turns count from this seat's first.
        if unanswered and (absent or entry.seat == seat):
            absent.add(entry.seat)
    return all(one in absent or one in bots for one in now.state.still_in)
