"""Tells a record in words. As in a view, the cards come from `engine.view`."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from games.engine.cards import JOKER, Card, rank_of
from games.engine.events import EventType
from games.engine.history import Entry, Source
from games.engine.moves import MoveType
from games.engine.record import EXTERNAL, Record
from games.engine.rule_sets import RULE_SETS
from games.engine.state import End, State, Zone
from games.engine.view import see, see_entry, see_secrets

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# Each suit has a colour. Spades keep the terminal's own, which shows on any background.
_COLOURS = {"C": "green", "D": "bright_blue", "H": "red", "R": "red"}
_SOURCE_NOTES = {
    Source.FORCED: " (forced)",
    Source.TIMEOUT: " (out of time)",
    Source.AUTOPILOT: " (autopilot)",
    Source.STAFF: " (by staff)",
}
_FOLLOW_ON = (
    EventType.CHOSE,
    EventType.STARTED,
    EventType.DREW,
    EventType.PICKED_UP,
    EventType.WENT_OUT,
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Story:
    """The game as `seat` saw it, or with every card shown if `seat` is None."""

    def __init__(self, record: Record, seat: int | None, *, symbols: bool = True) -> None:
        self.record = record
        self.seat = seat
        self.reveal = seat is None
        self.symbols = _SYMBOLS if symbols else {}
        names = [one.name + (" (bot)" if one.bot == EXTERNAL else "") for one in record.seats]
        self.names = [
            name if names.count(name) == 1 else f"{name} (seat {number})"
            for number, name in enumerate(names)
        ]

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        for snapshot in self.record.snapshots():
            if snapshot.last:
                yield self._move(snapshot.last)
            else:
                yield from self._table(snapshot.state)
        yield ""
        if snapshot.state.end == End.STALEMATE:
            yield "It was a stalemate, so the fewest cards came first."
        if self.record.abandoned:
            yield "It was abandoned, so these places count for nothing."
        for place, name in sorted(zip(snapshot.state.places, self.names, strict=True)):
            yield f"{place}. {name}"

    def _heading(self) -> Iterator[str]:
        rule_set, rules = self.record.rule_set, self.record.rules
        *others, last = self.names
        yield f"A {rule_set} game between {', '.join(others)} and {last}."
        powers = ", ".join(f"{self._rank(rank)} {power}" for rank, power in rules.powers.items())
        yield f"Powers: {powers or 'none'}."
        usual = RULE_SETS[rule_set].to_dict() | {"powers": rules.powers}
        if changes := [
            f"{option} {self._value(value)}"
            for option, value in rules.to_dict().items()
            if value != usual[option]
        ]:
            yield f"House rules: {', '.join(changes)}."
        if self.seat is not None:
            yield f"As {self.names[self.seat]} saw it."

    def _value(self, value: object) -> str:
        if isinstance(value, list):
            return "/".join(map(self._rank, value))
        if not isinstance(value, dict):
            return str(value).lower()
        entries = (
            f"{self._rank(rank)} {it if isinstance(it, str) else '/'.join(map(self._rank, it))}"
            for rank, it in value.items()
        )
        return f"({', '.join(entries) or 'none'})"

    def _table(self, state: State) -> Iterator[str]:
        view = see(state, self.seat, reveal=self.reveal, moves=False)
        face_down = see_secrets(state).face_down_cards if self.reveal else [[]] * len(view.seats)
        yield ""
        for name, seat, hidden in zip(self.names, view.seats, face_down, strict=True):
            if seat.place:
                yield f"{name} is already out, {_ORDINALS[seat.place - 1]}."
                continue
            yield (
                f"{name} holds {self._partly_seen(seat.hand or [], seat.hand_count)}, "
                f"with {self._partly_seen(seat.face_up, len(seat.face_up))} face up "
                f"and {self._partly_seen(hidden, len(seat.face_down))} face down."
            )
        if view.pile:
            yield f"The pile is {self._cards(view.pile)}."
        yield ""

    def _move(self, entry: Entry) -> str:
        events = see_entry(entry, self.seat, reveal=self.reveal)["events"]
        told, subject = "", None
        names_next = not any(it.get("reason") in ("vengeance", "attack") for it in events)
        for event in events:
            seat, words = event.get("seat"), self._event(event, entry.move.type, names_next)
            if seat is None:
                told += f" {words}."
            elif seat == subject and event["type"] in _FOLLOW_ON:
                told = f"{told[:-1]} and {words}."
            else:
                told += f" {self.names[seat]} {words}."
            subject = seat
        return f"{entry.version:>4}.{told}{_SOURCE_NOTES.get(entry.source, '')}"

    def _event(self, event: dict[str, Any], move: MoveType, names_next: bool) -> str:
        """What the event's seat does, or a whole sentence if it has none."""
        seen = event.get("cards", [])
        cards = self._partly_seen(seen, event.get("count", len(seen)))
        match EventType(event["type"]):
            case EventType.READY:
                return f"puts {cards} face up"
            case EventType.STARTED:
                return "leads"
            case EventType.PLAYED if event["zone"] == Zone.FACE_DOWN:
                return f"flips {cards}"
            case EventType.PLAYED if event["zone"] == Zone.DRAW:
                return f"takes a chance on {cards}"
            case EventType.PLAYED if move == MoveType.CUT_IN:
                return f"cuts in with {cards}"
            case EventType.PLAYED if move == MoveType.MATCH:
                return f"matches with {cards}"
            case EventType.PLAYED:
                where = " from the table" if event["zone"] == Zone.FACE_UP else ""
                return f"plays {cards}{where}"
            case EventType.DREW:
                return f"draws {cards}"
            case EventType.FLIP_FAILED:
                return f"flips {self._partly_seen(seen, 1)} in vain"
            case EventType.CHANCE_FAILED:
                return f"takes a chance on {self._partly_seen(seen, 1)} in vain"
            case EventType.PICKED_UP:
                return f"picks up {cards}"
            case EventType.BURNED if event["reason"] == "vengeance":
                return f"Vengeance: {cards} out of the game"
            case EventType.BURNED if event["reason"] == "attack":
                return f"The attack is over: {cards} out of the game"
            case EventType.BURNED if event["reason"] == "four_of_a_kind":
                return "Four of a kind: the pile burns"
            case EventType.BURNED:
                return "The pile burns"
            case EventType.SKIPPED:
                return "misses a turn"
            case EventType.REVERSED:
                return "Play turns round"
            case EventType.INVERTED:
                return "Now it is equal or lower" if event["on"] else "The order is upward again"
            case EventType.TARGETED:
                return "is named to move next" if names_next else "is the target"
            case EventType.CHOSE if "rank" in event:
                return f"makes it {self._rank(event['rank'])}"
            case EventType.CHOSE:
                return f"says {event['must_play']}"
            case EventType.RESIGNED:
                return "resigns"
            case EventType.WENT_OUT:
                return f"goes out {_ORDINALS[event['place'] - 1]}"
            case EventType.FINISHED:
                return "loses"

    def _partly_seen(self, seen: Sequence[Card], count: int) -> str:
        """Describe `count` cards, of which only some may have been seen."""
        unseen = count - len(seen)
        rest = {0: "nothing", 1: "a card"}.get(unseen, f"{unseen} cards")
        if not seen:
            return rest
        return f"{self._cards(seen)} and {rest}" if unseen else self._cards(seen)

    def _cards(self, cards: Sequence[Card]) -> str:
        return " ".join(click.style(self._card(card), fg=_COLOURS.get(card[1])) for card in cards)

    def _card(self, card: Card) -> str:
        suit = "" if rank_of(card) == JOKER else self.symbols.get(card[1], card[1])
        return self._rank(rank_of(card)) + suit

    def _rank(self, rank: str) -> str:
        return {"T": "10", JOKER: "Joker"}.get(rank, rank)
