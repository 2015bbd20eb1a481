import random

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel.guess import deal_unseen
from games.bots.kernel.jit import entry_point
from games.bots.kernel.layout import KIND_BITS, KIND_MASK, MAX_CARDS, READY
from games.bots.kernel.play import final_place, get_ready, is_over, make, mover
from games.bots.kernel.policy import SHARP, choose, finish_set_up, style_of_opponents


@entry_point
def play_out(
    all_weights: NDArray[np.void],
    seen: NDArray[np.void],
    all_rules: NDArray[np.void],
    me: int,
    moves: NDArray[np.int64],
    deals: int,
    seed: int,
) -> NDArray[np.int8]:
    """The place that `me` takes after each move (rows) in each of the same deals (columns).

    A place that a stalemate gave is negative.
    """
    random.seed(seed)  # This seeds Numba's generator, of which each thread has its own.
    weights, rules = all_weights[0], all_rules[0]
    places = np.empty((len(moves), deals), np.int8)
    pool = np.empty(MAX_CARDS, np.int8)
    tables = np.empty(2, seen.dtype)
    dealt, table = tables[0], tables[1]
    for deal in range(deals):
        tables[0] = seen[0]
        deal_unseen(weights, dealt, rules, me, pool)
        style = style_of_opponents(deal)
        for row in range(len(moves)):
            tables[1] = dealt
            move = moves[row]
            if move & KIND_MASK == READY:
                get_ready(table, me, move >> KIND_BITS)
                finish_set_up(table, rules)
            else:
                make(table, rules, move)
            while not (table.place[me] or is_over(table)):
                seat = mover(table)
                make(
                    table,
                    rules,
                    choose(weights, table, rules, seat, SHARP if seat == me else style),
                )
            stalemate = not table.place[me] and table.still_in > 1
            places[row, deal] = -final_place(table, me) if stalemate else final_place(table, me)
    return places
