"""Learns weights.json from scratch: `python -m games.bots.kernel.training`.

The judgement is trained by policy gradient. Each deal is played twice with some chance in the
moves, and when one game is lost and the other is not, the weights move towards the better one.
The same games are watched to learn which cards tend to stay hidden in a hand.
"""

import math
import random
from collections.abc import Iterable
from functools import partial

import click
import numpy as np
from numpy.typing import NDArray

from games.bots.kernel import weights as stored
from games.bots.kernel.encode import encode_heap, encode_rules, encode_view
from games.bots.kernel.guess import deal_unseen, history_of
from games.bots.kernel.heaps import count_of, heap_of, size
from games.bots.kernel.jit import entry_point, jit
from games.bots.kernel.judgement import judge, situation_of
from games.bots.kernel.layout import GRADES, MAX_CARDS, RANKS, RulesRecord, Table, Weights
from games.bots.kernel.play import fitting, is_over, make, mover, playable
from games.bots.kernel.policy import SHARP, choose, finish_set_up, list_options, style_of_opponents
from games.engine.deal import deal
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import HAND_SIZE
from games.engine.view import see

TABLES = [(name, players) for name in RULE_SETS for players in (2, 2, 4)]
DEALS_A_STEP = 400
LEARNING_RATE = 0.1


@jit
def _set_up(weights: Weights, table: Table, rules: RulesRecord, pool: NDArray[np.int8]) -> None:
    """Deal a table on which nothing is placed yet. The face-up cards come off the draw pile."""
    table.draw_count += HAND_SIZE * table.seats
    deal_unseen(weights, table, rules, 0, pool)
    for seat in range(table.seats):
        for _ in range(HAND_SIZE):
            table.draw_count -= 1
            table.face_up[seat] += heap_of(int(table.draw[table.draw_count]), 1)
        table.unseen -= table.face_up[seat]
    finish_set_up(table, rules)


@jit
def _explore(
    weights: Weights,
    gradient: Weights,
    table: Table,
    rules: RulesRecord,
    cards: int,
    odds: NDArray[np.float64],
) -> int:
    """Sample a move by the softmax of the scores, and add its policy gradient to `gradient`."""
    options = list_options(table, rules, cards)
    if options == 1:
        return int(table.options[0])
    now, total = situation_of(table, rules, mover(table)), 0.0
    for index in range(options):
        odds[index] = math.exp(judge(weights, table, rules, now, table.options[index], 0.0))
        total += odds[index]
    drawn, rest = 0, random.random() * total
    while drawn < options - 1 and rest >= odds[drawn]:
        drawn, rest = drawn + 1, rest - odds[drawn]
    for index in range(options):
        nudge = (index == drawn) - odds[index] / total
        judge(gradient, table, rules, now, table.options[index], nudge)
    return int(table.options[drawn])


@jit
def _count_hidden(table: Table, rules: RulesRecord, seat: int, counts: NDArray[np.float64]) -> None:
    """Tally a hand's hidden cards by grade, beside what a blind guess would have expected."""
    hidden = table.hand[seat] - table.known[seat]
    if hidden:
        history = history_of(table, seat, size(table.hand[seat]))
        share = size(hidden) / size(table.unseen)
        for rank in range(RANKS):
            grade = rules.grade[table.inverted, rank]
            counts[0, history, grade] += count_of(hidden, rank)
            counts[1, history, grade] += share * count_of(table.unseen, rank)


@partial(entry_point, cache=False)
def _practise(
    all_weights: NDArray[np.void],
    undealt: NDArray[np.void],
    all_rules: NDArray[np.void],
    gradients: NDArray[np.void],
    counts: NDArray[np.float64],
    seed: int,
) -> NDArray[np.bool_]:
    """Play pairs of games, each with its own row of `gradients`. Return which were not lost."""
    random.seed(seed)
    weights, rules = all_weights[0], all_rules[0]
    survived = np.zeros(len(gradients), np.bool_)
    pool, odds = np.empty(MAX_CARDS, np.int8), np.empty(3 * RANKS + 1)
    tables = np.empty(2, undealt.dtype)
    dealt, table = tables[0], tables[1]
    for game in range(len(gradients)):
        if game % 2 == 0:
            tables[0] = undealt[0]
            _set_up(weights, dealt, rules, pool)
        tables[1] = dealt
        # Each seat meets every style of opponent in turn.
        me, style = game // 8 % table.seats, style_of_opponents(game // 2)
        while not (table.place[me] or is_over(table)):
            seat = mover(table)
            if seat == me and game % 16 < 8 and game % 2:  # A sample of the games is enough.
                _count_hidden(table, rules, (me + 1) % table.seats, counts)
            cards = table.matchable or fitting(table, rules, playable(table, seat))
            if seat == me and cards and not table.targeting:
                move = _explore(weights, gradients[game], table, rules, cards, odds)
            else:
                move = choose(weights, table, rules, seat, SHARP if seat == me else style)
            make(table, rules, move)
        survived[game] = table.place[me] != 0
    return survived


def _undealt(rule_set: str, players: int) -> tuple[NDArray[np.void], NDArray[np.void]]:
    rules = house_rules(rule_set, players)
    table = encode_view(see(deal(rules, players, rules.full_deck()), None))
    table["face_up"], table["unseen"] = 0, encode_heap(rules, rules.full_deck())
    return table, encode_rules(rules)


def train(steps: Iterable[float], seed: int = 0) -> NDArray[np.void]:
    """Take one step of Adam for each of `steps`, which say how far training has come, 0 to 1."""
    rng = random.Random(seed)
    tables = [_undealt(*table) for table in TABLES]
    weights = np.zeros(1, stored.WEIGHTS)
    weights["grade"], weights["pick_up"], weights["kept"] = -0.5 * np.arange(GRADES), -8, 1
    flat = weights.view(np.float32)
    momentum, spread = np.zeros_like(flat), np.zeros_like(flat)
    counts = np.zeros((2, stored.HISTORIES, GRADES))
    gradients = np.zeros((2 * DEALS_A_STEP, len(flat)), np.float32)
    records = gradients.view(stored.WEIGHTS).ravel()
    for step, progress in enumerate(steps, 1):
        gradient = np.zeros_like(flat)
        for table, rules in tables:
            gradients.fill(0)
            survived = _practise(weights, table, rules, records, counts, rng.getrandbits(32))
            pairs = survived.reshape(-1, 2).astype(np.float32)
            gradient += (pairs - pairs[:, ::-1]).ravel() @ gradients
        momentum += 0.1 * (gradient - momentum)
        spread += max(0.01, 1 / step) * (gradient**2 - spread)
        flat += LEARNING_RATE * (1 - progress) * momentum / (np.sqrt(spread) + 0.1)
    odds = (counts[0] + 1) / (counts[1] + 1)
    weights["kept"] = np.maximum(odds / odds.max(axis=1, keepdims=True), 0.05)
    return weights


@click.command()
@click.option("--steps", default=1200, show_default=True)
def main(steps: int) -> None:
    with click.progressbar(np.arange(steps) / steps, label="Training") as progress:
        stored.save(train(progress))


if __name__ == "__main__":
    main()
