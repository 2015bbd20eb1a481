"""Converts the engine's rules, views and moves to the kernel's."""

from collections.abc import Iterable, Sequence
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
from games.engine.pile import MustPlay, attackers, fits
from games.engine.rules import Rules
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
            for call, name in enumerate(layout.CALLS):
                called = MustPlay(name) if name else None
                fitting = (rank for rank in ranks if fits(rules, rank, to_beat, inverted, called))
                record["fits"][call, row, index] = mask(fitting)
        grades = {rank: _grade(rules, rank, inverted) for rank in ranks}
        record["grade"][row, : len(ranks)] = list(grades.values())
        record["poor"][row] = mask(rank for rank in rules.order if grades[rank] <= 5)
        record["good"][row] = mask(rank for rank in rules.order if grades[rank] >= 8)
    record["wild"] = mask(filter(rules.is_wild, ranks))
    record["mimics"], record["mimicked"] = mask(rules.mimics), mask(rules.mimicked)
    record["order_size"] = len(rules.order)
    for index, rank in enumerate(ranks):
        if (power := rules.power_of(rank)) in layout.LEARNED_POWERS:
            record["power"][index] = layout.LEARNED_POWERS.index(power)
        for trait in layout.TRAITS:
            record[trait][index] = getattr(rules.traits_of(rank), trait)
    for option in layout.PLAIN_OPTIONS:
        record[option] = getattr(rules, option)
    for option, values in layout.CHOICES.items():
        record[option] = values.index(getattr(rules, option))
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
    counted = [rank for rank in view.pile_ranks if rank]
    places = [seat.place or 0 for seat in seats]
    matches = [move.cards for move in view.legal_moves if move.type == MoveType.MATCH]
    undealt = len(deck) - rules.cards_dealt(len(seats)) if rules.draws else 0
    whole_table = {
        "seats": len(seats),
        "still_in": places.count(0),
        "next_place": min(set(range(1, len(seats) + 2)) - set(places)),
        "turn": view.turn or 0,
        "mover": (view.you if view.legal_moves else view.turn) or 0,
        "direction": view.direction,
        "inverted": view.inverted,
        "question": layout.QUESTIONS.index(view.question),
        "laid": encode_heap(rules, pile[len(pile) - view.laid :]),
        "called": layout.CALLS.index(view.called),
        "attackers": encode_heap(rules, (pile[index] for index in attackers(rules, counted))),
        "must_lead_lowest": view.must_lead_lowest,
        "matcher": view.you or 0,
        "matchable": encode_heap(rules, matches[-1] if matches else ()),
        "idle_moves": view.idle_moves,
        "pile": encode_heap(rules, pile),
        "top": rules.strength[counted[-1]] if counted else NO_RANK,
        "run": _run(counted),
        "to_beat": rules.strength[view.to_beat_rank] if view.to_beat_rank else NO_RANK,
        "visible_run": _run([rank for rank in counted if not rules.traits_of(rank).see_through]),
        "unseen": encode_heap(rules, deck) - encode_heap(rules, public),
        "draw_count": view.draw_count,
        "first_draw_count": max(undealt, view.draw_count),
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
    for index, card in enumerate(view.dealt_face_up):
        row, seat = divmod(index, len(seats))
        tables["dealt_face_up"][0, seat, row] = rules.strength[rank_of(card)]
    return tables


def _run(cards: Sequence[Card]) -> int:
    """How many cards of one rank these end in."""
    return len(list(takewhile(lambda card: rank_of(card) == rank_of(cards[-1]), reversed(cards))))


def encode_move(view: View, move: Move | None) -> int:
    """A move by the viewer, or None for not moving out of turn. Suits and slots do not count."""
    match move:
        case None:
            return layout.PASS
        case Move(MoveType.READY):
            face_up = move.face_up or view.seats[view.you or 0].face_up
            return encode_heap(view.rules, face_up) << KIND_BITS | layout.READY
        case Move(MoveType.PLAY | MoveType.MATCH | MoveType.CUT_IN):
            return encode_heap(view.rules, move.cards) << KIND_BITS | layout.LAY
        case Move(MoveType.TARGET, seat=int(seat)):
            return seat << KIND_BITS | layout.TARGET
        case Move(MoveType.CHOOSE, rank=str(rank)):
            return view.rules.strength[rank] << KIND_BITS | layout.CHOOSE
        case Move(MoveType.CHOOSE):
            return layout.CALLS.index(move.must_play) << KIND_BITS | layout.CHOOSE
        case Move(MoveType.FLIP):
            return layout.FLIP
        case Move(MoveType.PICK_UP):
            return encode_heap(view.rules, move.cards) << KIND_BITS | layout.PICK_UP
        case Move(MoveType.CHANCE):
            return layout.CHANCE
    raise ValueError(f"A {move.type} move cannot be played out.")
