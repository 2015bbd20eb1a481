"""Learns weights.npz from scratch: `python -m games.bots.kernel.training`.

The learner plays with some chance in its moves. The value network learns to predict how its games
end, and the policy learns to prefer moves after which things went better than predicted (actor and
critic, with generalised advantage estimation). The same games are watched to learn which cards
tend to stay hidden in a hand.
"""

import math
import random
from collections.abc import Iterable, Iterator
from functools import partial

import click
import numpy as np
from numpy.typing import NDArray

from games.bots.kernel import weights as stored
from games.bots.kernel.encode import encode_rules, encode_view
from games.bots.kernel.guess import deal_unseen, history_of
from games.bots.kernel.heaps import count_of, heap_of, size
from games.bots.kernel.jit import entry_point, jit
from games.bots.kernel.layout import (
    GRADES,
    MAX_CARDS,
    MAX_THOUGHTS,
    POLICY,
    RANKS,
    THOUGHT,
    VALUE,
    RulesRecord,
    Table,
    Thought,
    Thoughts,
    Weights,
)
from games.bots.kernel.network import value_of
from games.bots.kernel.play import is_over, make
from games.bots.kernel.playout import result_of
from games.bots.kernel.policy import OPPONENTS, SHARP, finish_set_up, judge, list_moves
from games.bots.kernel.set_up import get_ready
from games.bots.random_rules import random_rules
from games.engine.deal import deal
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import Rules
from games.engine.view import see

PLAYERS = (2, 2, 2, 2, 2, 2, 2, 2, 3, 4, 5)
RANDOM_TABLES = 2  # Each step plays these, and one table of each rule set.
GAMES_A_TABLE = 32
LEARNING_RATE = 0.004
TAPE = 600  # A game is cut short when the learner has had about this many thoughts.
TRACE = 0.8  # How much of a later surprise counts for the decision before it.
CURIOSITY = 0.004  # The reward for keeping several moves in use. It falls to 0.


@jit
def _set_up_at_random(table: Table, rules: RulesRecord, seat: int) -> None:
    """The value network must know bad face-up cards too, as the search compares them."""
    cards = table.hand[seat] + table.face_up[seat]
    while size(cards) > rules.row_size:
        rank = int(random.random() * RANKS)
        cards -= heap_of(rank, min(count_of(cards, rank), 1))
    get_ready(table, seat, cards)


@jit
def _explore(thoughts: Thoughts, moves: int, best: int) -> int:
    """Turn the moves' scores into chances, and draw a move by them."""
    top, total = thoughts[best].score, 0.0
    for index in range(1, moves + 1):
        thoughts[index].score = math.exp(max(thoughts[index].score - top, -30))
        total += thoughts[index].score
    drawn, rest = best, random.random()
    for index in range(1, moves + 1):
        thoughts[index].score /= total
        if 0 <= rest < thoughts[index].score:
            drawn = index
        rest -= thoughts[index].score
    return drawn


@jit
def _count_hidden(table: Table, rules: RulesRecord, seat: int, counts: NDArray[np.float64]) -> None:
    """Tally a hand's hidden cards by grade, beside what a blind guess would have expected."""
    hidden = table.hand[seat] - table.known[seat]
    if hidden:
        history = history_of(table, rules, seat, size(table.hand[seat]))
        share = size(hidden) / size(table.unseen)
        for rank in range(RANKS):
            grade = rules.grade[table.inverted, rank]
            counts[0, history, grade] += count_of(hidden, rank)
            counts[1, history, grade] += share * count_of(table.unseen, rank)


@jit
def _back_from_output(
    weights: Weights, gradient: Weights, network: int, thought: Thought, push: float
) -> None:
    """Replace the thought's sums by their gradient, for a gradient of `push` at the output."""
    step, zero = np.float32(push), np.float32(0)
    for unit in range(weights.width):
        active = thought.sums[network, unit]
        weight = weights.output[network, unit]
        gradient.output[network, unit] += step * (active if active > zero else zero)
        thought.sums[network, unit] = step * (weight if active > zero else zero)


@jit
def _back_to_rows(weights: Weights, gradient: Weights, network: int, thought: Thought) -> None:
    for index in range(thought.count):
        feature = thought.features[index]
        for unit in range(weights.width):
            gradient.rows[network, feature, unit] += thought.sums[network, unit]


@jit
def _learn(
    weights: Weights, gradient: Weights, thoughts: Thoughts, surprise: float, curiosity: float
) -> None:
    """Add the gradient of one decision. Its situation holds the index of the move made."""
    situation, entropy = thoughts[0], 0.0
    _back_from_output(weights, gradient, VALUE, situation, surprise)
    _back_to_rows(weights, gradient, VALUE, situation)
    for move in thoughts[1:]:
        entropy -= move.score * math.log(move.score)
        for unit in range(weights.width):
            move.sums[POLICY, unit] += situation.sums[POLICY, unit]
    for unit in range(weights.width):
        situation.sums[POLICY, unit] = 0
    for index in range(1, len(thoughts)):
        move = thoughts[index]
        push = surprise * ((index == situation.move) - move.score)
        push -= curiosity * move.score * (math.log(move.score) + entropy)
        if abs(push) > 5e-5:
            _back_from_output(weights, gradient, POLICY, move, push)
            _back_to_rows(weights, gradient, POLICY, move)
            for unit in range(weights.width):
                situation.sums[POLICY, unit] += move.sums[POLICY, unit]
    _back_to_rows(weights, gradient, POLICY, situation)


@partial(entry_point, cache=False)
def _practise(
    all_weights: NDArray[np.void],
    gradients: NDArray[np.void],
    seen: NDArray[np.void],
    all_rules: NDArray[np.void],
    tape: NDArray[np.void],
    counts: NDArray[np.float64],
    curiosity: float,
    seed: int,
) -> None:
    """Play games from a spectator's view of a deal. `tape` is room for the learner's thoughts."""
    random.seed(seed)
    weights, rules = all_weights[0], all_rules[0]
    pool, starts = np.empty(MAX_CARDS, np.int8), np.zeros(len(tape), np.int64)
    tables = np.empty(1, seen.dtype)
    table = tables[0]
    for game in range(GAMES_A_TABLE):
        tables[0] = seen[0]
        me, style = int(random.random() * table.seats), OPPONENTS[game % len(OPPONENTS)]
        deal_unseen(weights, table, rules, me, pool)
        if table.choosing[me] and random.random() < 0.25:
            _set_up_at_random(table, rules, me)
        finish_set_up(table, rules)
        decisions = 0
        while not (table.place[me] or is_over(table) or starts[decisions] > TAPE):
            thoughts, mine, chosen = tape[starts[decisions] :], table.mover == me, 1
            moves = list_moves(table, rules, SHARP if mine else style, thoughts)
            if moves > 1:
                chosen = judge(weights, table, rules, thoughts, moves)
            if moves > 1 and mine:
                chosen = thoughts[0].move = _explore(thoughts, moves, chosen)
                thoughts[0].score = value_of(weights, thoughts[0])
                starts[decisions + 1] = starts[decisions] + 1 + moves
                decisions += 1
            if mine and game < len(OPPONENTS):  # A sample of the games is enough.
                _count_hidden(table, rules, (me + 1) % table.seats, counts)
            make(table, rules, thoughts[chosen].move)
        cut_short = starts[decisions] > TAPE
        outcome = tape[starts[decisions - 1]].score if cut_short else result_of(table, me)
        for decision in range(decisions - 1, -1, -1):
            thoughts = tape[starts[decision] : starts[decision + 1]]
            surprise = outcome - thoughts[0].score
            outcome = thoughts[0].score + TRACE * surprise
            _learn(weights, gradients[0], thoughts, surprise, curiosity)


def _tables(rng: random.Random) -> Iterator[list[tuple[Rules, int]]]:
    """The rules and the number of players of each table of each step."""
    while True:
        players = [rng.choice(PLAYERS) for _ in range(RANDOM_TABLES)]
        drawn = [(random_rules(rng, count), count) for count in players]
        for _ in range(3):  # New rules are slow to encode, so they serve for a few steps.
            named = [(name, rng.choice(PLAYERS)) for name in RULE_SETS]
            yield drawn + [(house_rules(name, count), count) for name, count in named]


def _untrained(seed: int) -> NDArray[np.void]:
    weights, noise = stored.blank(), np.random.default_rng(seed)
    weights["rows"] = noise.normal(0, 0.02, stored.SHAPES["rows"])
    weights["rows"][0, :, 0] = 0
    weights["output"], weights["kept"] = noise.normal(0, 0.1, stored.SHAPES["output"]), 1
    return weights


def train(steps: Iterable[float], seed: int = 0) -> NDArray[np.void]:
    """Take one step of Adam for each of `steps`, which say how far training has come, 0 to 1."""
    rng, weights, gradients = random.Random(seed), _untrained(seed), stored.blank()
    flat, gradient = stored.numbers(weights), stored.numbers(gradients)
    momentum, spread = np.zeros_like(flat), np.zeros_like(flat)
    tape, counts = np.zeros(TAPE + MAX_THOUGHTS, THOUGHT), np.zeros((2, stored.HISTORIES, GRADES))
    for step, (progress, tables) in enumerate(zip(steps, _tables(rng), strict=False), 1):
        gradient.fill(0)
        for rules, players in tables:
            deck = rules.full_deck()
            rng.shuffle(deck)
            table = encode_view(see(deal(rules, players, deck), None)), encode_rules(rules)
            curiosity = CURIOSITY * (1 - progress)
            _practise(weights, gradients, *table, tape, counts, curiosity, rng.getrandbits(32))
        momentum += 0.1 * (gradient - momentum)
        spread += max(0.005, 1 / step) * (gradient**2 - spread)
        flat += LEARNING_RATE * (1 - progress) * momentum / (np.sqrt(spread) + 1e-3)
    odds = (counts[0] + 1) / (counts[1] + 1)
    weights["kept"] = np.maximum(odds / odds.max(axis=1, keepdims=True), 0.05)
    return weights


@click.command()
@click.option("--steps", default=30_000, show_default=True)
def main(steps: int) -> None:
    with click.progressbar(np.arange(steps) / steps, label="Training") as progress:
        stored.save(train(progress))


if __name__ == "__main__":
    main()
