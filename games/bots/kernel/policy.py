"""How the players of a play-out choose their moves."""

from games.bots.kernel.heaps import Heap, count_of, heap_of, weakest, without
from games.bots.kernel.jit import jit
from games.bots.kernel.judgement import judge, situation_of
from games.bots.kernel.layout import (
    FLIP,
    KIND_BITS,
    LAY,
    MAX_CARDS,
    PASS,
    PICK_UP,
    TARGET,
    TOP_GRADE,
    RulesRecord,
    Table,
    Weights,
)
from games.bots.kernel.play import card_count, fitting, get_ready, playable, start
from games.engine.rules import HAND_SIZE

# A player's style: lowest card first, hardest card to shed first, or by learned judgement.
NAIVE, SENSIBLE, SHARP = range(3)

# Picking up by choice can make a game endless, so it stops after this many idle moves.
MAX_IDLE_MOVES = 12


@jit
def style_of_opponents(game: int) -> int:
    """The opponents' skill is unknown, so the games of a batch cycle through the styles."""
    return (NAIVE, SENSIBLE, NAIVE, SHARP)[game & 3]


@jit
def finish_set_up(table: Table, rules: RulesRecord) -> None:
    """Whoever has yet to choose puts their best cards face up, and play starts."""
    for seat in range(table.seats):
        if table.choosing[seat]:
            best = table.hand[seat] + table.face_up[seat]
            for _ in range(HAND_SIZE):
                best -= heap_of(weakest(best), 1)
            get_ready(table, seat, best)
    start(table, rules)


@jit
def choose(weights: Weights, table: Table, rules: RulesRecord, seat: int, style: int) -> int:
    if table.targeting:
        return _nearest_to_going_out(table, seat) << KIND_BITS | TARGET
    held = playable(table, seat)
    if not held:
        return FLIP
    cards = table.matchable or fitting(table, rules, held)
    if not cards:
        return PICK_UP
    if style != SHARP:
        return _plain_choice(table, rules, cards, style) << KIND_BITS | LAY
    options = list_options(table, rules, cards)
    best: int = table.options[0]
    if options > 1:
        now, best_score = situation_of(table, rules, seat), -1e9
        for index in range(options):
            score = judge(weights, table, rules, now, table.options[index], 0.0)
            if score > best_score:
                best, best_score = table.options[index], score
    return best


@jit
def list_options(table: Table, rules: RulesRecord, cards: Heap) -> int:
    """Fill `table.options` with the moves to consider, and count them. All `cards` must fit."""
    options = 0
    while cards:
        rank = weakest(cards)
        count = count_of(cards, rank)
        for index in range(min(count, 3)):
            laid = (count, 1, count - 1)[index]
            table.options[options] = heap_of(rank, laid) << KIND_BITS | LAY
            options += 1
        cards = without(cards, rank)
    may_pick_up = rules.voluntary_pick_up and table.pile and table.idle_moves < MAX_IDLE_MOVES
    if table.matchable or may_pick_up:
        table.options[options] = PASS if table.matchable else PICK_UP
        options += 1
    return options


@jit
def _plain_choice(table: Table, rules: RulesRecord, cards: Heap, style: int) -> Heap:
    rank, inverted = weakest(cards), table.inverted
    if style == SENSIBLE:
        others = without(cards, rank)
        while others:
            other = weakest(others)
            if rules.grade[inverted, other] < rules.grade[inverted, rank]:
                rank = other
            others = without(others, other)
    return heap_of(rank, 1 if rules.grade[inverted, rank] > TOP_GRADE else count_of(cards, rank))


@jit
def _nearest_to_going_out(table: Table, seat: int) -> int:
    nearest, fewest = seat, MAX_CARDS
    for other in range(table.seats):
        if other != seat and not table.place[other] and card_count(table, other) < fewest:
            nearest, fewest = other, card_count(table, other)
    return nearest
