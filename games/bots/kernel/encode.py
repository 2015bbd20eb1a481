"""Converts the engine's rules, views and moves to the kernel's."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel import layout
from games.bots.kernel.heaps import ALL, BITS, Heap
from games.bots.kernel.layout import KIND_BITS, NO_RANK, TOP_GRADE
from games.engine.cards import Card, Rank, rank_of
from games.engine.moves import Move, MoveType
from games.engine.pile import fits
from games.engine.rules import HAND_SIZE, FirstPlayer, InvertLasts, Rules
from games.engine.state import Phase
from games.engine.view import View


def encode_heap(rules: Rules, cards: Iterable[Card]) -> Heap:
    strength = rules.strength
    return sum(1 << BITS * strength[rank_of(card)] for card in cards)


@lru_cache(maxsize=64)
def encode_rules(rules: Rules) -> NDArray[np.void]:
    """Return an array of one record, which callers share. The engine decides what fits."""
    ranks = list(rules.strength)
    records = np.zeros(1, layout.RULES)
    record = records[0]

    def mask(chosen: Iterable[Rank]) -> Heap:
        return ALL * encode_heap(rules, chosen)

    for row, inverted in enumerate((False, True)):
        for index, to_beat in (*enumerate(ranks), (NO_RANK, None)):
            record["fits"][row, index] = mask(r for r in ranks if fits(rules, r, to_beat, inverted))
        grades = {rank: _grade(rules, rank, inverted) for rank in ranks}
        record["grade"][row, : len(ranks)] = list(grades.values())
        record["poor"][row] = mask(rank for rank in rules.order if grades[rank] <= 5)
        record["good"][row] = mask(rank for rank in rules.order if grades[rank] >= 8)
    record["wild"] = mask(filter(rules.is_wild, ranks))
    for index, rank in enumerate(ranks):
        if (power := rules.power_of(rank)) in layout.LEARNED_POWERS:
            record["power"][index] = layout.LEARNED_POWERS.index(power)
        for trait in layout.TRAITS:
            record[trait][index] = getattr(rules.traits_of(rank), trait)
    record["lowest_card_leads"] = rules.first_player == FirstPlayer.LOWEST_CARD
    record["invert_ends_with_pile"] = rules.invert_lasts == InvertLasts.PILE
    for option in ("voluntary_pick_up", "skips_stack", "match_drawn", "reveal_failed_flip"):
        record[option] = getattr(rules, option)
    return records


def _grade(rules: Rules, rank: Rank, inverted: bool) -> int:
    traits = rules.traits_of(rank)
    if traits.wild:
        return TOP_GRADE + traits.wild
    if inverted and traits.fits_when_inverted:
        return TOP_GRADE
    grade = round(TOP_GRADE * rules.strength[rank] / (len(rules.order) - 1))
    return TOP_GRADE - grade if inverted else grade


def encode_view(view: View) -> NDArray[np.void]:
    """An array of one table, in which the cards that the view hides are counted but not placed."""
    rules, seats, pile, deck = view.rules, view.seats, view.pile, view.rules.full_deck()
    public = [*pile, *view.burned, *(card for s in seats for card in (*s.known, *s.face_up))]
    places = [seat.place or 0 for seat in seats]
    matches = [move.cards for move in view.legal_moves if move.type == MoveType.MATCH]
    whole_table = {
        "seats": len(seats),
        "still_in": places.count(0),
        "next_place": min(set(range(1, len(seats) + 2)) - set(places)),
        "turn": view.turn or 0,
        "direction": view.direction,
        "inverted": view.inverted,
        "targeting": view.targeting,
        "matcher": view.you or 0,
        "matchable": encode_heap(rules, matches[-1] if matches else ()),
        "idle_moves": view.idle_moves,
        "pile": encode_heap(rules, pile),
        "top": rules.strength[rank_of(pile[-1])] if pile else NO_RANK,
        "run": len(list(takewhile(lambda c: rank_of(c) == rank_of(pile[-1]), reversed(pile)))),
        "to_beat": rules.strength[rank_of(view.to_beat)] if view.to_beat else NO_RANK,
        "unseen": encode_heap(rules, deck) - encode_heap(rules, public),
        "draw_count": view.draw_count,
        "first_draw_count": max(len(deck) - 3 * HAND_SIZE * len(seats), view.draw_count),
    }
    by_seat: dict[str, Any] = {
        "hand": [encode_heap(rules, seat.hand or seat.known) for seat in seats],
        "known": [encode_heap(rules, seat.known) for seat in seats],
        "face_up": [encode_heap(rules, seat.face_up) for seat in seats],
        "hidden_count": [seat.hand_count - len(seat.hand or seat.known) for seat in seats],
        "face_down_count": [len(seat.face_down) for seat in seats],
        "place": places,
        "choosing": [view.phase == Phase.SETUP and not (s.ready or s.place) for s in seats],
    }
    tables = np.zeros(1, layout.TABLE)
    for name, value in whole_table.items():
        tables[name] = value
    for name, values in by_seat.items():
        tables[name][0, : len(seats)] = values
    return tables


def encode_move(view: View, move: Move | None) -> int:
    """A move by the viewer, or None for passing up a match. Suits and slots make no difference."""
    match move:
        case None:
            return layout.PASS
        case Move(MoveType.READY):
            face_up = move.face_up or view.seats[view.you or 0].face_up
            return encode_heap(view.rules, face_up) << KIND_BITS | layout.READY
        case Move(MoveType.PLAY | MoveType.MATCH):
            return encode_heap(view.rules, move.cards) << KIND_BITS | layout.LAY
        case Move(MoveType.TARGET, seat=int(seat)):
            return seat << KIND_BITS | layout.TARGET
        case Move(MoveType.FLIP):
            return layout.FLIP
        case Move(MoveType.PICK_UP):
            return layout.PICK_UP
    raise ValueError(f"A {move.type} move cannot be played out.")
