"""A finished game as a file: its rules, its deck or position, and its moves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from games.engine.cards import Card
from games.engine.errors import IllegalMove, Invalid
from games.engine.history import Entry, Snapshot, Source, is_abandoned
from games.engine.moves import RESIGN, Move
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.start import EarlierMove, first_state
from games.engine.state import Phase

EXTERNAL = "external"  # In place of a level: someone's own program, which moves as a person does.


class Occupant(NamedTuple):
    name: str
    bot: str | None  # the level, or `EXTERNAL`

    @property
    def level(self) -> str | None:
        return None if self.bot == EXTERNAL else self.bot


class Step(NamedTuple):
    """A move as it was made. What it did follows from the rules."""

    seat: int
    move: Move
    source: Source
    at: datetime


@dataclass(frozen=True)
class Record:
    rule_set: str
    rules: Rules
    seats: Sequence[Occupant]
    deck: Sequence[Card] | None
    salt: str | None
    position: Position | None
    moves: Sequence[Step]
    places: Sequence[int | None] | None
    earlier_moves: Sequence[EarlierMove] = ()
    abandoned: bool = False

    def first_snapshot(self) -> Snapshot:
        return Snapshot.first(
            first_state(self.rules, len(self.seats), self.deck, self.position, self.earlier_moves)
        )

    def snapshots(self) -> Iterator[Snapshot]:
        """Yield the game at every version from 0. Raise `Invalid` at the first illegal move."""
        snapshot = self.first_snapshot()
        yield snapshot
        for index, step in enumerate(self.moves):
            self._check_step(index, step)
            try:
                snapshot = snapshot.after(*step)
            except IllegalMove as refusal:
                reason = f"{refusal.detail} ({refusal.code})"
                raise bad_move(index, f"seat {step.seat}'s {step.move.type}: {reason}") from None
            yield snapshot

    def check(self) -> None:
        """Raise `Invalid` unless the moves are a whole game that ends in the places given."""
        state = last_of(self.snapshots()).state
        if state.phase != Phase.FINISHED:
            raise Invalid(
                "/moves",
                f"The game is not finished after its {len(self.moves)} moves. Is the record cut?",
            )
        if self.places is not None and list(self.places) != state.places:
            raise Invalid("/places", f"The moves end in the places {state.places}.")
        if self.abandoned and not self.ends_abandoned():
            raise Invalid("/abandoned", "The moves do not end with everybody out of time.")

    def ends_abandoned(self) -> bool:
        """Whether the moves bear out `abandoned`. Older games ended in the same way, and count."""
        bots = {number for number, seat in enumerate(self.seats) if seat.level}
        log: list[Entry] = []
        abandoned = False
        for before, after in pairwise(self.snapshots()):
            assert after.last is not None
            if after.last.move != RESIGN:
                abandoned = False
            elif after.last.source == Source.STAFF:
                abandoned = True
            elif after.last.source == Source.TIMEOUT:
                abandoned |= is_abandoned(before, after.last.seat, bots, log)
            log.append(after.last)
        return abandoned

    def _check_step(self, index: int, step: Step) -> None:
        if step.seat >= len(self.seats):
            raise bad_move(index, f"the seats are 0 to {len(self.seats) - 1}, not {step.seat}.")
        bot = self.seats[step.seat].level is not None
        ended_by_staff = step.source == Source.STAFF and step.move == RESIGN
        if step.source == Source.STAFF and not ended_by_staff:
            raise bad_move(index, "only a resignation can have the source staff.")
        if bot != (step.source == Source.BOT) and not ended_by_staff:
            sitter = "a bot" if bot else "a person"
            raise bad_move(
                index, f"seat {step.seat} is {sitter}, so its source cannot be {step.source}."
            )
        if index and step.at < self.moves[index - 1].at:
            raise bad_move(index, "its time is earlier than that of the move before it.")

    def to_dict(self) -> dict[str, Any]:
        earlier = [move.to_dict() for move in self.earlier_moves]
        return {
            "format": self.rules.format,
            "rule_set": self.rule_set,
            "rules": self.rules.to_dict(),
            "seats": [seat._asdict() for seat in self.seats],
            "deck": self.deck,
            "salt": self.salt,
            "position": self.position,
            **({"earlier_moves": earlier} if earlier else {}),
            "moves": [
                {"seat": seat, "source": source, "at": at, "move": move.to_dict()}
                for seat, move, source, at in self.moves
            ],
            "places": self.places,
            **({"abandoned": True} if self.abandoned else {}),
        }


def bad_move(index: int, reason: str, inner: str = "") -> Invalid:
    """The error for a move. Its message counts from 1, like versions, and its pointer from 0."""
    return Invalid(f"/moves/{index}{inner}", f"Move {index + 1} is refused: {reason}")


def last_of(snapshots: Iterable[Snapshot]) -> Snapshot:
    return max(snapshots, key=lambda snapshot: snapshot.version)
