"""Compares moves by playing each out in the same guessed deals. Needs the kernel."""

import random
import sys
import time
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel import weights
from games.bots.kernel.encode import encode_move, encode_rules, encode_view
from games.bots.kernel.playout import first_impressions, play_out
from games.bots.kernel.policy import OPPONENTS, SENSIBLE, SHARP, UNEVEN
from games.engine.deal import deal
from games.engine.moves import Move
from games.engine.rule_sets import RULE_SETS
from games.engine.view import View, see

Scores: TypeAlias = NDArray[np.float64]

_WEIGHTS = weights.load()

# A batch is long enough for the GIL to stay free nearly all the time, and short enough to stop
# on time.
_BATCH_PLAYOUTS = 128

# How many of its own decisions a race looks ahead, with and without a draw pile. While cards are
# still drawn, playing on adds mostly luck. After that it finds wins that an estimate would miss.
_HORIZON = (3, 30)
_TO_THE_END = (sys.maxsize, sys.maxsize)

# A style for the seat and one for its opponents, in each of eight deals. The tuples have one
# length, as Numba compiles anew for each length.
_AGAINST_ANYONE = tuple((SHARP, theirs) for theirs in OPPONENTS)
_AMONG_EQUALS = ((UNEVEN, UNEVEN),) * 8  # Players of one fixed style would make chances too sure.
_ALL_SENSIBLE = ((SENSIBLE, SENSIBLE),) * 8  # These play out twenty times as fast.

# A move is dropped once its gap to the leader, plus a negligible margin, reaches this many standard
# errors. The errors allow for a difference that the deals happened not to show.
_DROP_AT_ERRORS = 2.5
_NEGLIGIBLE = 0.002
_UNSEEN_VARIANCE = 0.1

# Each point by which the policy likes a move less than its favourite counts as this many lost
# deals, up to a limit. So the policy decides where the play-outs are too few to.
_DEALS_A_POINT = 0.2
_MAX_POINTS = 6

# A glance plays out only this many of the policy's favourites, and heeds the policy more.
_GLANCED_AT = 3
_DOUBTS_IN_A_GLANCE = 2


class Search:
    def __init__(self, view: View, rng: random.Random) -> None:
        assert view.you is not None
        self.view, self.rng = view, rng
        self.situation = (_WEIGHTS, encode_view(view), encode_rules(view.rules), view.you)

    def race(
        self,
        moves: Sequence[Move | None],
        head_starts: Sequence[float],
        playouts: int,
        deadline: float,
    ) -> Move | None:
        """Return the best move. Each move's head start is added to its mean score.

        It stops when one move is left, the play-outs are spent, or another batch might end after
        `deadline`, which is on the clock of `time.monotonic`.
        """
        alive, codes = np.arange(len(moves)), self._encode(moves)
        starts, doubts = np.array(head_starts), self._doubts(codes)
        sums, products, deals = np.zeros(len(moves)), np.zeros((len(moves), len(moves))), 0
        while True:
            began = time.monotonic()
            rounds = min(playouts, _BATCH_PLAYOUTS) // (len(alive) * len(OPPONENTS))
            batch = max(rounds, 1) * len(OPPONENTS)
            scores = self._play_out(codes[alive], batch, _HORIZON, _AGAINST_ANYONE)
            sums += scores.sum(axis=1)
            products += np.einsum("ad,bd->ab", scores, scores)
            deals += batch
            playouts -= scores.size

            means = sums / deals
            # In a lost game the policy has no say, as it would try anything.
            standings = means + starts[alive] - doubts[alive] * means.max() / deals
            leader = int(np.argmax(standings))
            gaps = means[leader] - means
            squares = products[leader, leader] - 2 * products[leader] + products.diagonal()
            errors = np.sqrt(np.maximum(squares - deals * gaps**2, 0) + _UNSEEN_VARIANCE) / deals
            keep = standings[leader] - standings + _NEGLIGIBLE < _DROP_AT_ERRORS * errors
            keep[leader] = True

            now = time.monotonic()
            if keep.sum() == 1 or playouts <= 0 or now + 2 * (now - began) > deadline:
                return moves[int(alive[leader])]
            alive, sums, products = alive[keep], sums[keep], products[keep][:, keep]

    def glance(self, moves: Sequence[Move | None], deals: int) -> Move | None:
        """Return the policy's favourite, unless another does better in a few quick play-outs."""
        codes = self._encode(moves)
        doubts = self._doubts(codes)
        liked = np.argsort(doubts, kind="stable")[:_GLANCED_AT]
        standings = -_DOUBTS_IN_A_GLANCE * doubts[liked]
        if deals:
            standings += self._play_out(codes[liked], deals, _TO_THE_END, _ALL_SENSIBLE).sum(axis=1)
        return moves[int(liked[np.argmax(standings)])]

    def survivals(self, moves: Sequence[Move | None], deals: int) -> Scores:
        """For each move (rows) and fresh deal (columns), 0 if last of those still in, else 1."""
        results = self._play_out(self._encode(moves), deals, _TO_THE_END, _AMONG_EQUALS)
        return (results > 0).astype(np.float64)

    def _encode(self, moves: Sequence[Move | None]) -> NDArray[np.int64]:
        return np.array([encode_move(self.view, move) for move in moves], np.int64)

    def _doubts(self, codes: NDArray[np.int64]) -> Scores:
        points = first_impressions(*self.situation, codes)
        doubts: Scores = _DEALS_A_POINT * np.minimum(points.max() - points, _MAX_POINTS)
        return doubts

    def _play_out(
        self,
        codes: NDArray[np.int64],
        deals: int,
        horizon: tuple[int, int],
        styles: tuple[tuple[int, int], ...],
    ) -> Scores:
        return play_out(*self.situation, codes, deals, horizon, styles, self.rng.getrandbits(32))


def compile_kernel() -> None:
    """Run a race of one move, which makes Numba compile the kernel or load it from its cache."""
    rules = RULE_SETS["classic"]
    view = see(deal(rules, 2, rules.full_deck()), 0)
    Search(view, random.Random(0)).race(view.legal_moves, [0.0], playouts=1, deadline=0)
