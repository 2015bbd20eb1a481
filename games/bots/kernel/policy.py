"""How the players of a play-out choose their moves."""

from random import random

from games.bots.kernel.features import describe_move, describe_situation
from games.bots.kernel.heaps import Heap, count_of, heap_of, only, weakest, without
from games.bots.kernel.jit import jit
from games.bots.kernel.layout import (
    CHANCE,
    CHOOSE,
    FLIP,
    HIGH_OR_LOW,
    KIND_BITS,
    LAY,
    MAX_CARDS,
    PASS,
    PICK_UP,
    POLICY,
    RANK,
    TARGET,
    TOP_GRADE,
    VICTIM,
    RulesRecord,
    Table,
    Thoughts,
    Weights,
)
from games.bots.kernel.legal import (
    fitting,
    layable,
    may_lay,
    may_take_a_chance,
    playable,
    usable_face_up,
)
from games.bots.kernel.network import add_up, score_of
from games.bots.kernel.play import card_count, natural_call
from games.bots.kernel.set_up import get_ready, start

# A player's style: lowest card first, hardest card to shed first, by the learned policy, or by
# either of the last two at random for each move.
NAIVE, SENSIBLE, SHARP, UNEVEN = range(4)

# The opponents' skill is unknown, so the games of a batch cycle through these styles.
OPPONENTS = (NAIVE, SENSIBLE, NAIVE, SHARP, NAIVE, SENSIBLE, NAIVE, SENSIBLE)

# Picking up by choice can make a game endless, so it stops after this many idle moves.
MAX_IDLE_MOVES = 12


@jit
def finish_set_up(table: Table, rules: RulesRecord) -> None:
    """Whoever has yet to choose puts their best cards face up, and play starts."""
    for seat in range(table.seats):
        if table.choosing[seat]:
            best = table.hand[seat] + table.face_up[seat]
            for _ in range(rules.hand_size):
                best -= heap_of(weakest(best), 1)
            get_ready(table, seat, best)
    start(table, rules)


@jit
def list_moves(table: Table, rules: RulesRecord, style: int, thoughts: Thoughts) -> int:
    """Put the moves that this style considers in `thoughts[1:]`, and count them."""
    if style == UNEVEN:
        style = SHARP if random() < 0.5 else SENSIBLE
    if style != SHARP or table.question or not playable(table, table.mover):
        return _add(thoughts, 0, _plain_move(table, rules, style))
    moves, cards = 0, layable(table, rules)
    stuck = not cards
    while cards:
        rank = weakest(cards)
        count = count_of(cards, rank)
        for index in range(min(count, 3)):
            laid = (count, 1, count - 1)[index]
            if may_lay(table, rules, rank, laid):
                moves = _add(thoughts, moves, heap_of(rank, laid) << KIND_BITS | LAY)
        cards = without(cards, rank)
    if table.mover != table.turn:
        return _add(thoughts, moves, PASS)
    if may_take_a_chance(table, rules, stuck):
        moves = _add(thoughts, moves, CHANCE)
    if stuck or (rules.voluntary_pick_up and table.pile and table.idle_moves < MAX_IDLE_MOVES):
        cards = _face_up_to_pick_from(table, rules)
        if not cards:
            moves = _add(thoughts, moves, PICK_UP)
        while cards:
            moves = _add(thoughts, moves, only(cards, weakest(cards)) << KIND_BITS | PICK_UP)
            cards = without(cards, weakest(cards))
    return moves


@jit
def judge(
    weights: Weights, table: Table, rules: RulesRecord, thoughts: Thoughts, moves: int
) -> int:
    """Score the listed moves by the learned policy, and return the index of the best."""
    situation, best = thoughts[0], 1
    now = describe_situation(table, rules, situation)
    add_up(weights, POLICY, situation)
    for index in range(1, moves + 1):
        describe_move(table, rules, now, thoughts[index])
        thoughts[index].score = score_of(weights, situation, thoughts[index])
        if thoughts[index].score > thoughts[best].score:
            best = index
    return best


@jit
def _add(thoughts: Thoughts, moves: int, move: int) -> int:
    thoughts[moves + 1].move = move
    return moves + 1


@jit
def _plain_move(table: Table, rules: RulesRecord, style: int) -> int:
    """The move that `games.bots.habits` makes."""
    if table.question:
        return _answer(table, rules, style)
    if not playable(table, table.mover):
        return FLIP
    cards, kind = layable(table, rules), LAY
    if not cards:
        if may_take_a_chance(table, rules, not cards):
            return CHANCE
        cards, kind = _face_up_to_pick_from(table, rules), PICK_UP
        if not cards:
            return PICK_UP
    rank = _least_worth(table, rules, cards, style)
    count = count_of(cards, rank)
    if kind == LAY and rules.grade[table.inverted, rank] > TOP_GRADE:
        count = 1
        while not may_lay(table, rules, rank, count):
            count += 1
    return heap_of(rank, count) << KIND_BITS | kind


@jit
def _face_up_to_pick_from(table: Table, rules: RulesRecord) -> Heap:
    takes_some = rules.face_up_pick_up and not table.hand[table.mover]
    return usable_face_up(table, rules, table.mover) if takes_some else 0


@jit
def _least_worth(table: Table, rules: RulesRecord, cards: Heap, style: int) -> int:
    rank = weakest(cards)
    if style == SENSIBLE:
        others = without(cards, rank)
        while others:
            other = weakest(others)
            if rules.grade[table.inverted, other] < rules.grade[table.inverted, rank]:
                rank = other
            others = without(others, other)
    return rank


@jit
def _answer(table: Table, rules: RulesRecord, style: int) -> int:
    if table.question == HIGH_OR_LOW:
        return natural_call(rules, table.top) << KIND_BITS | CHOOSE
    if table.question == RANK:
        return _best_rank(table, rules, style) << KIND_BITS | CHOOSE
    sign = 1 if table.question == VICTIM else -1
    chosen, least = 0, MAX_CARDS
    for seat in range(table.seats):
        if seat != table.mover and not table.place[seat] and sign * card_count(table, seat) < least:
            chosen, least = seat, sign * card_count(table, seat)
    return chosen << KIND_BITS | TARGET


@jit
def _best_rank(table: Table, rules: RulesRecord, style: int) -> int:
    ranks = fitting(table, rules, rules.mimicked)
    best = weakest(ranks)
    while ranks:
        rank = weakest(ranks)
        if style == NAIVE or rules.grade[table.inverted, rank] >= rules.grade[table.inverted, best]:
            best = rank
        ranks = without(ranks, rank)
    return best
