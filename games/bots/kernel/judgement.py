"""Scores a move without searching, as a sum of learned weights, one for each of its features.

It reads only what the mover could see, or play-outs would credit a move with foresight.
"""

from typing import Any, NamedTuple

from games.bots.kernel.heaps import ALL, Heap, count_of, heap_of, size, weakest, without
from games.bots.kernel.jit import jit
from games.bots.kernel.layout import (
    KIND_BITS,
    PASS,
    PICK_UP,
    TOP_GRADE,
    RulesRecord,
    Table,
    Weights,
)
from games.bots.kernel.play import next_after, playable
from games.engine.rules import HAND_SIZE, RUN_THAT_BURNS


class Situation(NamedTuple):
    """What all of a turn's moves have in common. The rival is the next player."""

    held: Heap
    face_up: Heap  # those still to come, after the hand
    stage: int
    threat: int
    pile: int
    duel: int  # 1 with two players left
    drawing: int  # 1 while the draw pile lasts
    rival_shows: Heap
    rival_hides: int
    unseen: Heap


@jit
def situation_of(table: Table, rules: RulesRecord, seat: int) -> Situation:
    rival = next_after(table, seat)
    if table.hand[rival]:
        shows, hides = table.known[rival], size(table.hand[rival] - table.known[rival])
    else:
        shows, hides = table.face_up[rival], int(table.face_up[rival] == 0)
    return Situation(
        playable(table, seat),
        table.face_up[seat] if table.hand[seat] else 0,
        _stage(table, seat),
        _threat(table, rival),
        _pile(table, rules),
        int(table.still_in == 2),
        int(table.draw_count > 0),
        shows,
        hides,
        table.unseen - (table.hand[seat] - table.known[seat]),
    )


@jit
def judge(
    weights: Weights, table: Table, rules: RulesRecord, now: Situation, move: int, nudge: float
) -> float:
    """The move's score. Training gives a `nudge`, which is added to each weight that counted."""
    if move == PASS:
        return _weigh(weights.pass_up, rules.grade[table.inverted, table.top], nudge)
    if move == PICK_UP:
        return _judge_pick_up(weights, table, rules, now, nudge)
    cards = move >> KIND_BITS
    score = _judge_cards(weights, table, rules, now, cards, nudge)
    return score + _judge_effect(weights, table, rules, now, cards, nudge)


@jit
def _judge_cards(
    w: Weights, table: Table, rules: RulesRecord, now: Situation, cards: Heap, nudge: float
) -> float:
    """What the cards are worth, and what the mover is left with."""
    rank, inverted, rest = weakest(cards), table.inverted, now.held - cards
    grade = rules.grade[inverted, rank]
    kind = 3 if grade > TOP_GRADE else grade >> 2
    count, kept = count_of(cards, rank), count_of(rest, rank)
    split = 2 + min(kept, 2) if kept else min(count - 1, 2)
    below = heap_of(rank, 1) - 1
    weaker = size(without(rest, rank) & ~rules.wild & (~below if inverted and kind < 3 else below))
    wild, good, poor = _count_by_quality(rules, inverted, rest)
    return (
        _weigh(w.grade, (now.stage, grade), nudge)
        + _weigh(w.grade_by_threat, (now.threat, grade), nudge)
        + _weigh(w.power, (now.duel, now.stage, rules.power[rank]), nudge)
        + _weigh(w.split, (now.stage, kind, split), nudge)
        + _weigh(w.weaker_held, (now.stage, kind, min(weaker, 3)), nudge)
        + _weigh(w.left_in_hand, (now.stage, wild, good, poor), nudge)
    )


@jit
def _judge_effect(
    w: Weights, table: Table, rules: RulesRecord, now: Situation, cards: Heap, nudge: float
) -> float:
    """What the cards do to the pile, and how hard they are to follow."""
    rank = weakest(cards)
    count, rest = count_of(cards, rank), now.held - cards
    run = count + (table.run if rank == table.top else 0)
    if rules.avenges[rank]:
        return _weigh(w.goes_again, (now.stage, now.pile, 0), nudge)
    if rules.burns[rank] or run >= RUN_THAT_BURNS:
        return _weigh(w.goes_again, (now.stage, now.pile, 1 + rules.burns[rank]), nudge)

    inverted, score = table.inverted, 0.0
    if rules.inverts[rank] and not table.matchable:
        inverted ^= 1
        mine = _gain(rules, inverted, rest + now.face_up)
        theirs = _gain(rules, inverted, now.rival_shows)
        score += _weigh(w.invert, (now.drawing, 3 + _clamp(mine, 3), 2 + _clamp(theirs, 2)), nudge)
    fits = rules.fits[inverted, table.to_beat if rules.see_through[rank] else rank]
    if rules.skips[rank] and now.duel and (count & 1 or not rules.skips_stack):
        return score + _weigh(w.comeback, (now.stage, 0, _can_follow(rules, rest, fits)), nudge)

    answer = _answer(rules, now, inverted, fits)
    if answer <= 2:  # The rival's likely reply is visible, so check if the mover can follow it.
        reply = weakest(now.rival_shows & fits)
        follow = _can_follow(rules, rest or now.face_up, rules.fits[inverted, reply])
        score += _weigh(w.comeback, (now.stage, 1 + (now.rival_hides > 0), follow), nudge)
    short = RUN_THAT_BURNS - run
    completes = 2 if count_of(now.rival_shows, rank) >= short else 0
    completes = completes or int(count_of(now.rival_shows + now.unseen, rank) >= short)
    return (
        score
        + _weigh(w.answer, (now.duel, now.threat, answer), nudge)
        + _weigh(w.answer_by_pile, (now.drawing, now.pile, answer), nudge)
        + _weigh(w.run, (now.drawing, run - 1, completes), nudge)
    )


@jit
def _judge_pick_up(
    w: Weights, table: Table, rules: RulesRecord, now: Situation, nudge: float
) -> float:
    wild, good, poor = _count_by_quality(rules, table.inverted, table.pile)
    new_ranks, pile = 0, table.pile & ~rules.wild
    while pile and new_ranks < 3:
        rank = weakest(pile)
        new_ranks += not now.held & heap_of(rank, ALL)
        pile = without(pile, rank)
    return (
        _weigh(w.pick_up, (now.stage, wild, good, poor), nudge)
        + _weigh(w.pick_up_by_threat, (now.threat, now.pile), nudge)
        + _weigh(w.pick_up_by_pairs, (now.stage, new_ranks), nudge)
    )


@jit
def _weigh(cells: Any, index: Any, nudge: float) -> float:
    if nudge:
        cells[index] += nudge
    weight: float = cells[index]
    return weight


@jit
def _stage(table: Table, seat: int) -> int:
    """The stage of the game for this seat, from 0 to 5.

    While the draw pile lasts: 0 is early, 1 is late and 2 is a big hand. After that: 3 is a big
    hand, 4 a small one and 5 none.
    """
    big = size(table.hand[seat]) > HAND_SIZE
    if table.draw_count:
        return 2 if big else int(table.draw_count <= 3 * table.still_in)
    return 3 if big else 4 if table.hand[seat] else 5


@jit
def _threat(table: Table, rival: int) -> int:
    """How near the rival is to going out."""
    hand = size(table.hand[rival])
    if table.draw_count:
        return int(hand <= HAND_SIZE)
    if hand:
        return 2 if hand > 2 * HAND_SIZE else 3 if hand > 2 else 4
    return 5 if table.face_up[rival] else 6


@jit
def _pile(table: Table, rules: RulesRecord) -> int:
    """How bad the pile is to pick up: 0 if empty, then 1 to 5 by its number of poor cards."""
    if not table.pile:
        return 0
    poor = size(table.pile & rules.poor[table.inverted])
    if not poor:
        return 1
    return 2 if poor == 1 else 3 if poor <= 3 else 4 if poor <= 6 else 5


@jit
def _answer(rules: RulesRecord, now: Situation, inverted: int, fits: Heap) -> int:
    """How hard it is for the rival to follow, from 0 (with a poor card) to 7 (impossible)."""
    shown = now.rival_shows & fits
    if shown:
        return 0 if shown & rules.poor[inverted] else 1 if shown & ~rules.wild else 2
    if not now.rival_hides:
        return 7
    miss = 1 - size(now.unseen & fits) / max(size(now.unseen), 1)
    stuck = miss if now.rival_hides == 1 else miss * miss * (miss if now.rival_hides > 2 else 1)
    return 3 + (stuck > 0.08) + (stuck > 0.25) + (stuck > 0.5)


@jit
def _can_follow(rules: RulesRecord, heap: Heap, fits: Heap) -> int:
    return 2 if heap & fits & ~rules.wild else 1 if heap & fits else 0


@jit
def _count_by_quality(rules: RulesRecord, inverted: int, heap: Heap) -> tuple[int, int, int]:
    """How many wild, good and poor cards there are, up to a few."""
    wild, good, poor = heap & rules.wild, heap & rules.good[inverted], heap & rules.poor[inverted]
    return min(size(wild), 2), min(size(good), 2), min(size(poor), 3)


@jit
def _gain(rules: RulesRecord, inverted: int, heap: Heap) -> int:
    """How many fewer poor cards the heap has in this order than in the opposite one."""
    return size(heap & rules.poor[inverted ^ 1]) - size(heap & rules.poor[inverted])


@jit
def _clamp(value: int, limit: int) -> int:
    return max(-limit, min(value, limit))
