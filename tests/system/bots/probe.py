"""Ways into the kernel's inner functions, which Python cannot call. Import after `warm_up`."""

import random

import numpy as np

from games.bots.kernel import play, policy
from games.bots.kernel.guess import deal_unseen
from games.bots.kernel.jit import entry_point
from games.bots.kernel.layout import KIND_BITS, KIND_MASK, MAX_CARDS, READY


@entry_point
def make(tables, all_rules, seat, move):
    """Make a move, and give every seat's place if it ends the game."""
    table, rules = tables[0], all_rules[0]
    if move & KIND_MASK == READY:
        play.get_ready(table, seat, move >> KIND_BITS)
        play.start(table, rules)
    else:
        play.make(table, rules, move)
    places = table.place.copy()
    if play.is_over(table):
        for other in range(table.seats):
            places[other] = play.final_place(table, other)
    return places


@entry_point
def choose(weights, tables, all_rules, style):
    return policy.choose(weights[0], tables[0], all_rules[0], play.mover(tables[0]), style)


@entry_point
def guess(weights, tables, all_rules, me, seed):
    random.seed(seed)
    deal_unseen(weights[0], tables[0], all_rules[0], me, np.empty(MAX_CARDS, np.int8))
