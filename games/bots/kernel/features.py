"""Describes a situation, and each of its moves, as a list of features for the networks.

It reads only what the mover could see, or play-outs would credit a move with foresight.
The weights must be learned again after any change here.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel.heaps import Heap, count_of, heap_of, one_of_each, size, weakest, without
from games.bots.kernel.jit import jit
from games.bots.kernel.layout import (
    CHANCE,
    GRADES,
    KIND_BITS,
    KIND_MASK,
    LAY,
    LEARNED_POWERS,
    NO_RANK,
    PASS,
    SAME,
    TOP_GRADE,
    RulesRecord,
    Table,
    Thought,
)
from games.bots.kernel.legal import makes_four, playable, run_under, what_fits
from games.bots.kernel.play import card_count, natural_call, next_after
from games.engine.rules import RUN_THAT_BURNS

_sizes = [1]  # Feature 0 is padding.


def _features(*shape: int) -> NDArray[np.uint16]:
    """A table of new features, which are numbered in the order of their tables."""
    first = sum(_sizes)
    _sizes.append(math.prod(shape))
    return np.arange(first, sum(_sizes), dtype=np.uint16).reshape(shape)


_POWERS, _STAGES, _THREATS, _PILES, _ANSWERS, _AMOUNTS = len(LEARNED_POWERS), 6, 7, 6, 8, 16

# These describe a situation.
_TURN_RULES = _features(2, 3, 2)
_BURN_RULES = _features(4, 2, 2)
_LEAD_RULES = _features(2, 2, 2)
_FACE_UP_RULES = _features(2, 2, 2)
_HAND_RULES = _features(7)
_WILD_RANKS = _features(8)
_STANDING = _features(_STAGES, _THREATS)
_DRAW = _features(_AMOUNTS)
_HAND_COUNT = _features(2, 2, _AMOUNTS)
_HIDDEN = _features(2, 5)
_ROWS = _features(2, 7, 7)
_CARDS = _features(5, 2, GRADES, 3)
_POWER_CARDS = _features(5, 2, _POWERS)
_TO_BEAT = _features(2, GRADES + 1)
_PILE_SIZE = _features(2, _AMOUNTS)
_FITTING = _features(2, _PILES, 3)
_UNSEEN = _features(2, 5, 5)
_FIELD = _features(4, _AMOUNTS)
_IDLE = _features(4)

# These describe a move.
_GRADE = _features(_STAGES, GRADES)
_GRADE_BY_THREAT = _features(_THREATS, GRADES)
_POWER = _features(2, _STAGES, _POWERS)
_SPLIT = _features(_STAGES, 4, 5)
_WEAKER_HELD = _features(_STAGES, 4, 4)
_LEFT_IN_HAND = _features(2, 3, 3, 4)
_RANKS_LEFT = _features(2, 3, 7)
_CLEARS = _features(_STAGES, _PILES, 4)
_INVERT = _features(2, 7, 5)
_COMEBACK = _features(_STAGES, 3, 3)
_REPLY = _features(2, GRADES)
_ANSWER = _features(2, _THREATS, _ANSWERS)
_ANSWER_BY_PILE = _features(2, _PILES, _ANSWERS)
_RUN = _features(2, 4, 3)
_PICK_UP = _features(_STAGES)
_PICK_UP_CARDS = _features(2, 3, 3, 4)
_PICK_UP_BY_THREAT = _features(_THREATS, _PILES)
_PICK_UP_RANKS = _features(_STAGES, 4)
_PICK_UP_FACE_UP = _features(GRADES)
_CHANCE = _features(2, 6)
_CHANCE_BY_PILE = _features(_STAGES, _PILES)
_PASS = _features(2, GRADES)

FEATURES = sum(_sizes)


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
def describe_situation(table: Table, rules: RulesRecord, thought: Thought) -> Situation:
    seat = table.mover
    rival = next_after(table, seat)
    if table.hand[rival]:
        shows, hides = table.known[rival], size(table.hand[rival] - table.known[rival])
    else:
        shows, hides = table.face_up[rival], int(table.face_up[rival] == 0)
    now = Situation(
        playable(table, seat),
        table.face_up[seat] if table.hand[seat] else 0,
        _stage(table, rules, seat),
        _threat(table, rules, rival),
        _pile(table, rules),
        int(table.still_in == 2),
        int(table.draw_count > 0),
        shows,
        hides,
        table.unseen - (table.hand[seat] - table.known[seat]),
    )
    thought.count = 0
    _describe_rules(rules, thought)
    _describe_counts(table, rules, now, rival, thought)
    zones = (table.hand[seat], table.face_up[seat], table.known[rival], table.face_up[rival])
    for zone, heap in enumerate((*zones, table.pile)):
        _describe_cards(table, rules, zone, heap, thought)
    return now


@jit
def _describe_rules(rules: RulesRecord, thought: Thought) -> None:
    _note(thought, _TURN_RULES[rules.voluntary_pick_up, rules.chance, rules.match_drawn])
    _note(thought, _BURN_RULES[rules.four_of_a_kind, rules.cut_in, rules.decks - 1])
    _note(thought, _LEAD_RULES[rules.after_burn, rules.after_pick_up, rules.skips_stack])
    face_up = rules.face_up_pick_up, rules.hand_with_face_up, rules.face_up_singly
    _note(thought, _FACE_UP_RULES[face_up])
    _note(thought, _HAND_RULES[rules.hand_size - 1])
    _note(thought, _WILD_RANKS[min(size(one_of_each(rules.wild)), 7)])


@jit
def _describe_counts(
    table: Table, rules: RulesRecord, now: Situation, rival: int, thought: Thought
) -> None:
    _note(thought, _STANDING[now.stage, now.threat])
    _note(thought, _DRAW[_amount(table.draw_count)])
    for side, seat in enumerate((table.mover, rival)):
        _note(thought, _HAND_COUNT[side, now.drawing, _amount(size(table.hand[seat]))])
        _note(thought, _ROWS[side, size(table.face_up[seat]), table.face_down_count[seat]])
    _note(thought, _HIDDEN[now.drawing, min(now.rival_hides, 4)])
    to_beat = GRADES if table.to_beat == NO_RANK else rules.grade[table.inverted, table.to_beat]
    _note(thought, _TO_BEAT[int(table.mover == table.turn), to_beat])
    _note(thought, _PILE_SIZE[now.drawing, _amount(size(table.pile))])
    follow = _can_follow(rules, now.held, what_fits(table, rules))
    _note(thought, _FITTING[now.drawing, now.pile, follow])
    wild = _share(now.unseen, rules.wild, 8)
    poor = _share(now.unseen, rules.poor[table.inverted], 5)
    _note(thought, _UNSEEN[now.drawing, min(wild, 4), poor])
    if table.idle_moves >= 12:
        _note(thought, _IDLE[min(table.idle_moves // 50, 3)])
    if not now.duel:
        most = 0
        for seat in range(table.seats):
            if seat != table.mover:
                most = max(most, card_count(table, seat))
        _note(thought, _FIELD[min(table.still_in - 3, 3), _amount(most)])


@jit
def _describe_cards(
    table: Table, rules: RulesRecord, zone: int, heap: Heap, thought: Thought
) -> None:
    drawing = int(table.draw_count > 0)
    while heap:
        rank = weakest(heap)
        grade = rules.grade[table.inverted, rank]
        _note(thought, _CARDS[zone, drawing, grade, min(count_of(heap, rank), 3) - 1])
        if rules.power[rank] and (grade <= TOP_GRADE or rules.goes_again[rank]):
            _note(thought, _POWER_CARDS[zone, drawing, rules.power[rank]])
        heap = without(heap, rank)


@jit
def describe_move(table: Table, rules: RulesRecord, now: Situation, thought: Thought) -> None:
    kind, cards = thought.move & KIND_MASK, thought.move >> KIND_BITS
    thought.count = 0
    if kind == LAY:
        # With `hand_with_face_up`, some of the cards may come from beyond those held.
        goes_beyond = count_of(cards, weakest(cards)) > count_of(now.held, weakest(cards))
        rest = now.held - cards + (now.face_up if goes_beyond else 0)
        _describe_spending(table, rules, now, cards, rest, thought)
        _describe_effect(table, rules, now, cards, rest, thought)
    elif kind == PASS:
        _note(thought, _PASS[now.drawing, rules.grade[table.inverted, table.top]])
    elif kind == CHANCE:
        fits = what_fits(table, rules)
        _note(thought, _CHANCE[int(now.held & fits != 0), _share(now.unseen, fits, 6)])
        _note(thought, _CHANCE_BY_PILE[now.stage, now.pile])
    else:
        _describe_pick_up(table, rules, now, cards, thought)


@jit
def _describe_spending(
    table: Table, rules: RulesRecord, now: Situation, cards: Heap, rest: Heap, thought: Thought
) -> None:
    """What the cards are worth, and what the mover is left with."""
    rank, inverted = weakest(cards), table.inverted
    grade = rules.grade[inverted, rank]
    kind = 3 if grade > TOP_GRADE else grade >> 2
    count, kept = count_of(cards, rank), count_of(rest, rank)
    split = 2 + min(kept, 2) if kept else min(count - 1, 2)
    below = heap_of(rank, 1) - 1
    weaker = size(without(rest, rank) & ~rules.wild & (~below if inverted and kind < 3 else below))
    wild, good, poor = _count_by_quality(rules, inverted, rest)
    _note(thought, _GRADE[now.stage, grade])
    _note(thought, _GRADE_BY_THREAT[now.threat, grade])
    _note(thought, _POWER[now.duel, now.stage, rules.power[rank]])
    _note(thought, _SPLIT[now.stage, kind, split])
    _note(thought, _WEAKER_HELD[now.stage, kind, min(weaker, 3)])
    _note(thought, _LEFT_IN_HAND[now.drawing, wild, good, poor])
    _note(thought, _RANKS_LEFT[now.drawing, min(count, 3) - 1, min(size(one_of_each(rest)), 6)])


@jit
def _describe_effect(
    table: Table, rules: RulesRecord, now: Situation, cards: Heap, rest: Heap, thought: Thought
) -> None:
    """What the cards do to the pile, and how hard they are to follow."""
    rank = weakest(cards)
    count = count_of(cards, rank)
    if rules.avenges[rank]:
        _note(thought, _CLEARS[now.stage, now.pile, 0])
        return
    if rules.burns[rank] or makes_four(table, rules, rank, count):
        kind = 1 + rules.burns[rank] if rules.after_burn == SAME else 3
        _note(thought, _CLEARS[now.stage, now.pile, kind])
        return

    inverted, next_cards = table.inverted, rest or without(now.face_up, rank)
    if rules.inverts[rank] and table.mover == table.turn:
        inverted ^= 1
        mine = _gain(rules, inverted, rest + now.face_up)
        theirs = _gain(rules, inverted, now.rival_shows)
        _note(thought, _INVERT[now.drawing, 3 + _clamp(mine, 3), 2 + _clamp(theirs, 2)])
    called = table.called if rules.see_through[rank] else natural_call(rules, rank)
    fits = rules.fits[called, inverted, table.to_beat if rules.see_through[rank] else rank]
    skips_rival = rules.skips[rank] and now.duel and (count & 1 or not rules.skips_stack)
    if skips_rival or rules.goes_again[rank]:
        _note(thought, _COMEBACK[now.stage, 0, _can_follow(rules, next_cards, fits)])
        return

    answer = _answer(rules, now, inverted, fits)
    if answer <= 2:  # The rival's likely reply is visible, so check if the mover can follow it.
        reply = weakest(now.rival_shows & fits)
        after = rules.fits[0, inverted, rank if rules.see_through[reply] else reply]
        follow = _can_follow(rules, next_cards, after)
        _note(thought, _COMEBACK[now.stage, 1 + (now.rival_hides > 0), follow])
        _note(thought, _REPLY[now.drawing, rules.grade[inverted, reply]])
    run = min(count + run_under(table, rules, rank), RUN_THAT_BURNS)
    short = RUN_THAT_BURNS - run
    completes = 2 if count_of(now.rival_shows, rank) >= short else 0
    completes = completes or int(count_of(now.rival_shows + now.unseen, rank) >= short)
    _note(thought, _ANSWER[now.duel, now.threat, answer])
    _note(thought, _ANSWER_BY_PILE[now.drawing, now.pile, answer])
    _note(thought, _RUN[now.drawing, run - 1, completes])


@jit
def _describe_pick_up(
    table: Table, rules: RulesRecord, now: Situation, face_up: Heap, thought: Thought
) -> None:
    wild, good, poor = _count_by_quality(rules, table.inverted, table.pile)
    new_ranks = size(one_of_each(table.pile & ~rules.wild) & ~one_of_each(now.held))
    _note(thought, _PICK_UP[now.stage])
    _note(thought, _PICK_UP_CARDS[now.drawing, wild, good, poor])
    _note(thought, _PICK_UP_BY_THREAT[now.threat, now.pile])
    _note(thought, _PICK_UP_RANKS[now.stage, min(new_ranks, 3)])
    if face_up:
        _note(thought, _PICK_UP_FACE_UP[rules.grade[table.inverted, weakest(face_up)]])


@jit
def _note(thought: Thought, feature: int) -> None:
    thought.features[thought.count] = feature
    thought.count += 1


@jit
def _amount(count: int) -> int:
    """A count from 0 to 15, in steps that grow with it."""
    return count if count < 8 else 4 + count // 2 if count < 16 else min(9 + count // 5, 15)


@jit
def _share(heap: Heap, mask: Heap, steps: int) -> int:
    """How much of the heap the mask covers, from 0 to `steps - 1`."""
    return steps * size(heap & mask) // (size(heap) + 1)


@jit
def _stage(table: Table, rules: RulesRecord, seat: int) -> int:
    """The stage of the game for this seat, from 0 to 5.

    While the draw pile lasts: 0 is early, 1 is late and 2 is a big hand. After that: 3 is a big
    hand, 4 a small one and 5 none.
    """
    big = size(table.hand[seat]) > (rules.hand_size if table.draw_count else 3)
    if table.draw_count:
        return 2 if big else int(table.draw_count <= 3 * table.still_in)
    return 3 if big else 4 if table.hand[seat] else 5


@jit
def _threat(table: Table, rules: RulesRecord, rival: int) -> int:
    """How near the rival is to going out."""
    hand = size(table.hand[rival])
    if table.draw_count:
        return int(hand <= rules.hand_size)
    if hand:
        return 2 if hand > 6 else 3 if hand > 2 else 4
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
