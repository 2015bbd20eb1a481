import random

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel.guess import deal_unseen
from games.bots.kernel.jit import entry_point, jit
from games.bots.kernel.layout import (
    KIND_BITS,
    KIND_MASK,
    MAX_CARDS,
    MAX_THOUGHTS,
    READY,
    THOUGHT,
    Table,
)
from games.bots.kernel.network import value_of
from games.bots.kernel.play import final_place, is_over, make
from games.bots.kernel.policy import finish_set_up, judge, list_moves
from games.bots.kernel.set_up import get_ready

# What matters most is not coming last. A better place is worth only this share of a result.
_PLACE_SHARE = 0.1

# Surviving a stalemate is worth much less than going out, so that the bot does not drag games out.
_STALEMATE = 0.6


@jit
def result_of(table: Table, seat: int) -> float:
    """From 0, for coming last of those who played on, to 1 for coming first."""
    if table.place[seat]:
        return float(1 - _PLACE_SHARE * (table.place[seat] - 1) / (table.seats - 1))
    return _STALEMATE if final_place(table, seat) < table.next_place + table.still_in - 1 else 0.0


@entry_point
def play_out(
    all_weights: NDArray[np.void],
    seen: NDArray[np.void],
    all_rules: NDArray[np.void],
    me: int,
    moves: NDArray[np.int64],
    deals: int,
    horizon: tuple[int, int],
    styles: tuple[tuple[int, int], ...],
    seed: int,
) -> NDArray[np.float64]:
    """The result for `me` after each move (rows) in each of the same deals (columns).

    A play-out stops, and its result is estimated, once `me` has come to as many decisions as
    `horizon` says: first for while the draw pile lasts, and then for after. The deals take
    `styles` in turn, each of which is the style of `me` and that of the opponents.
    """
    random.seed(seed)  # This seeds Numba's generator, of which each thread has its own.
    weights, rules = all_weights[0], all_rules[0]
    results = np.empty((len(moves), deals))
    pool, thoughts = np.empty(MAX_CARDS, np.int8), np.empty(MAX_THOUGHTS, THOUGHT)
    tables = np.empty(2, seen.dtype)
    dealt, table = tables[0], tables[1]
    for deal in range(deals):
        tables[0] = seen[0]
        deal_unseen(weights, dealt, rules, me, pool)
        my_style, their_style = styles[deal % len(styles)]
        for row in range(len(moves)):
            tables[1] = dealt
            move, decisions = moves[row], 0
            while True:
                if move & KIND_MASK == READY:
                    get_ready(table, me, move >> KIND_BITS)
                    finish_set_up(table, rules)
                else:
                    make(table, rules, move)
                if table.place[me] or is_over(table):
                    results[row, deal] = result_of(table, me)
                    break
                mine, best = table.mover == me, 1
                choices = list_moves(table, rules, my_style if mine else their_style, thoughts)
                if choices > 1:
                    best = judge(weights, table, rules, thoughts, choices)
                    decisions += mine
                    if mine and decisions >= horizon[0 if table.draw_count else 1]:
                        results[row, deal] = value_of(weights, thoughts[0])
                        break
                move = thoughts[best].move
    return results


@entry_point
def first_impressions(
    all_weights: NDArray[np.void],
    seen: NDArray[np.void],
    all_rules: NDArray[np.void],
    me: int,
    moves: NDArray[np.int64],
) -> NDArray[np.float64]:
    """The policy's score for each move. It has none for a set-up or an answer."""
    tables = np.empty(1, seen.dtype)
    tables[0] = seen[0]
    weights, rules, table = all_weights[0], all_rules[0], tables[0]
    scores, thoughts = np.zeros(len(moves)), np.empty(len(moves) + 1, THOUGHT)
    if table.choosing[me] or table.question:
        return scores
    deal_unseen(weights, table, rules, me, np.empty(MAX_CARDS, np.int8))
    for index in range(len(moves)):
        thoughts[index + 1].move = moves[index]
    judge(weights, table, rules, thoughts, len(moves))
    for index in range(len(moves)):
        scores[index] = thoughts[index + 1].score
    return scores
