"""Draw a position in a line, make moves on it, and read what happened."""

from dataclasses import dataclass
from itertools import zip_longest

import pytest

from games.engine.cards import ALL_RANKS, missing
from games.engine.deal import deal
from games.engine.errors import IllegalMove
from games.engine.moves import CHANCE, RESIGN, Move, MoveType
from games.engine.play import apply
from games.engine.position import check_position, start_at
from games.engine.rule_sets import house_rules
from games.engine.state import State
from games.engine.view import see


def cards(text):
    return text.split()


def at(rule_set, *, hands, face_up=(), face_down=(), pile="", draw="", rules=None, **rest):
    """A table in play. Each zone lists its seats from 0; `rest` is turn, direction, inverted."""
    seats = [
        {"hand": cards(hand), "face_up": cards(up), "face_down": cards(down)}
        for hand, up, down in zip_longest(hands, face_up, face_down, fillvalue="")
    ]
    position = {"seats": seats, "pile": cards(pile), "draw": cards(draw), **rest}
    table_rules = house_rules(rule_set, len(seats), rules)
    check_position(table_rules, position)
    return Table(start_at(table_rules, position))


def dealt(rule_set, *, hands, face_up=(), rules=None):
    """A table in set-up, dealt these hands and face-up cards, and the rest in pack order."""
    table_rules = house_rules(rule_set, len(hands), rules)
    rest = missing(table_rules.full_deck(), cards(" ".join([*hands, *face_up])))

    def rounds(zones):
        if not zones:
            return [rest.pop() for _ in range(3 * len(hands))]
        return [card for row in zip(*map(cards, zones), strict=True) for card in row]

    top = [*rounds(()), *rounds(face_up), *rounds(hands)]
    return Table(deal(table_rules, len(hands), top + rest))


@dataclass(frozen=True)
class Table:
    """A state and the events that led to it. Moves are by the seat on turn, unless `by` says."""

    state: State
    events: tuple = ()

    def __getattr__(self, name):
        return getattr(self.state, name)

    def move(self, move, by=None):
        state, events = apply(self.state, self.turn if by is None else by, move)
        return Table(state, tuple(events))

    def ready(self, *seats, face_up=""):
        table = self
        for seat in seats:
            table = table.move(Move(MoveType.READY, face_up=tuple(cards(face_up))), seat)
        return table

    def play(self, text, by=None):
        return self.move(Move(MoveType.PLAY, tuple(cards(text))), by)

    def match(self, text, by=0):
        return self.move(Move(MoveType.MATCH, tuple(cards(text))), by)

    def flip(self, slot=0, by=None):
        return self.move(Move(MoveType.FLIP, slot=slot), by)

    def pick_up(self, by=None, face_up=""):
        return self.move(Move(MoveType.PICK_UP, tuple(cards(face_up))), by)

    def cut_in(self, text, by):
        return self.move(Move(MoveType.CUT_IN, tuple(cards(text))), by)

    def chance(self):
        return self.move(CHANCE)

    def target(self, seat, by=None):
        return self.move(Move(MoveType.TARGET, seat=seat), by)

    def choose(self, answer, by=None):
        field = "must_play" if answer in ("higher", "lower") else "rank"
        return self.move(Move(MoveType.CHOOSE, **{field: answer}), by)

    def resign(self, by=None):
        return self.move(RESIGN, by)

    def seen_by(self, viewer):
        return see(self.state, viewer)

    def listed(self, seat):
        """The seat's legal moves, each as its type and cards."""
        return [" ".join((move.type, *move.cards)) for move in self.seen_by(seat).legal_moves]

    def hand(self, seat):
        return self.rules.weakest_first(self.players[seat].hand)

    @property
    def story(self):
        return " ".join(event.type for event in self.events)

    @property
    def fitting(self):
        """Every rank of the pack that fits the pile, from 2 up to A and then X."""
        ranks = {card[0] for card in self.rules.full_deck()}
        return "".join(rank for rank in ALL_RANKS if rank in ranks and self.takes(rank))


def refused(code):
    return pytest.raises(IllegalMove, check=lambda refusal: refusal.code == code)
