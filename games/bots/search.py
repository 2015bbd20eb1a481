"""Compares moves by playing each to the end in the same guessed deals. Needs the kernel."""

import random
import time
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel import weights
from games.bots.kernel.encode import encode_move, encode_rules, encode_view
from games.bots.kernel.playout import play_out
from games.engine.deal import deal
from games.engine.moves import Move
from games.engine.rule_sets import RULE_SETS
from games.engine.view import View, see

Scores: TypeAlias = NDArray[np.float64]

_WEIGHTS = weights.load()

# A batch is long enough for the GIL to stay free nearly all the time, and short enough to stop
# on time.
_BATCH_PLAYOUTS = 600
_MIN_BATCH_DEALS = 12

# A move is dropped once its gap to the leader, plus a negligible margin, reaches this many standard
# errors.
_DROP_AT_ERRORS = 2.5
_NEGLIGIBLE = 0.002

# What matters most is not coming last. A better place is worth only this share of the score.
_PLACE_SHARE = 0.1


class Search:
    def __init__(self, view: View, rng: random.Random) -> None:
        assert view.you is not None
        self.view, self.seat, self.rng = view, view.you, rng
        self.table, self.rules = encode_view(view), encode_rules(view.rules)
        self.best_place = int(self.table["next_place"][0])
        self.worst_place = self.best_place + int(self.table["still_in"][0]) - 1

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
        bonus, batch_playouts = np.array(head_starts), min(playouts, _BATCH_PLAYOUTS)
        sums, products, deals = np.zeros(len(moves)), np.zeros((len(moves), len(moves))), 0
        while True:
            began = time.monotonic()
            batch = max(batch_playouts // len(alive) // 4 * 4, _MIN_BATCH_DEALS)
            scores = self._scores(self._places(codes[alive], batch))
            sums += scores.sum(axis=1)
            products += np.einsum("ad,bd->ab", scores, scores)
            deals += batch
            playouts -= scores.size

            means = sums / deals
            leader = int(np.argmax(means + bonus[alive]))
            gaps = means[leader] - means
            squares = products[leader, leader] - 2 * products[leader] + products.diagonal()
            # Adding 1 allows for a difference that these deals happened not to show.
            errors = np.sqrt(np.maximum(squares - deals * gaps**2, 0) + 1) / deals
            behind = gaps + bonus[alive[leader]] - bonus[alive]
            keep = behind + _NEGLIGIBLE < _DROP_AT_ERRORS * errors
            keep[leader] = True

            now = time.monotonic()
            if keep.sum() == 1 or playouts <= 0 or now + 2 * (now - began) > deadline:
                return moves[int(alive[leader])]
            alive, sums, products = alive[keep], sums[keep], products[keep][:, keep]

    def survivals(self, moves: Sequence[Move | None], deals: int) -> Scores:
        """For each move (rows) and fresh deal (columns), 1 if the game is not lost, else 0."""
        places = np.abs(self._places(self._encode(moves), deals))
        return (places < self.worst_place).astype(np.float64)

    def _encode(self, moves: Sequence[Move | None]) -> NDArray[np.int64]:
        return np.array([encode_move(self.view, move) for move in moves], np.int64)

    def _places(self, codes: NDArray[np.int64], deals: int) -> NDArray[np.int8]:
        seed = self.rng.getrandbits(32)
        return play_out(_WEIGHTS, self.table, self.rules, self.seat, codes, deals, seed)

    def _scores(self, places: NDArray[np.int8]) -> Scores:
        """A stalemate scores as a loss, so that the bot does not drag games out."""
        ahead = (self.worst_place - places) / (self.worst_place - self.best_place)
        survived = (places > 0) & (places < self.worst_place)
        return np.where(survived, 1 - _PLACE_SHARE * (1 - ahead), 0.0)


def compile_kernel() -> None:
    """Play out one move, which makes Numba compile the kernel or load it from its cache."""
    rules = RULE_SETS["classic"]
    view = see(deal(rules, 2, rules.full_deck()), 0)
    Search(view, random.Random(0)).survivals(view.legal_moves, deals=1)
