"""Plays bots against each other on the real engine, and counts who won and who lost."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean, variance
from typing import Protocol, TypeAlias

from games.bots import LEVELS, SLOW_LEVELS, Strategy, baseline, choose, hard, loading
from games.bots.random_rules import random_rules
from games.engine.cards import Card
from games.engine.deal import deal
from games.engine.legal import legal_moves
from games.engine.moves import Move
from games.engine.play import apply
from games.engine.rules import Rules
from games.engine.state import End, State
from games.engine.view import see

BASELINE = "baseline"
_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Result:
    places: tuple[int | None, ...]  # in the order of the line-up, wherever each one sat
    stalemate: bool


@dataclass(frozen=True, slots=True)
class Rate:
    mean: float
    low: float
    high: float


class Host(Protocol):
    """Follows one game, and plays the seats whose strategies are files."""

    def strategy(self, file: str) -> Strategy: ...

    def moved(self, seat: int, move: Move) -> None: ...


# It is given the rules, the deck, who sits in each seat, and a seed.
NewHost: TypeAlias = Callable[[Rules, list[Card], Sequence[str], str], Host]


def is_built_in(level: str) -> bool:
    return level in (*LEVELS, BASELINE)


def play_deal(
    rules: Rules | None,
    levels: Sequence[str],
    playouts: int,
    seed: int,
    number: int,
    new_host: NewHost | None = None,
) -> list[Result]:
    """Play one deal once for each rotation of the line-up round the table.

    Without `rules`, the deal draws house rules of its own.
    """
    rng = random.Random(f"{seed}/{number}")
    rules = rules or random_rules(rng, len(levels))
    deck = rules.full_deck()
    rng.shuffle(deck)
    results = []
    for shift in range(len(levels)):
        seated = [*levels[-shift:], *levels[:-shift]]
        host = new_host(rules, deck, seated, f"{seed}/{number}/{shift}") if new_host else None
        strategies = [
            host.strategy(level)
            if host and not is_built_in(level)
            else strategy_of(level, playouts)
            for level in seated
        ]
        end = play_game(deal(rules, len(levels), deck), strategies, rng, host)
        places = end.places[shift:] + end.places[:shift]
        results.append(Result(tuple(places), end.end == End.STALEMATE))
    return results


def play_game(
    state: State, strategies: Sequence[Strategy], rng: random.Random, host: Host | None = None
) -> State:
    """Play to the end. Whoever can match or cut in is asked before the turn goes on."""
    while waiting := state.waiting_for:
        others = [seat for seat in state.still_in if seat not in waiting]
        for seat in (*(seat for seat in others if legal_moves(state, seat)), waiting[0]):
            if move := strategies[seat](see(state, seat), rng):
                state, _ = apply(state, seat, move)
                if host:
                    host.moved(seat, move)
                break
    return state


def strategy_of(level: str, playouts: int) -> Strategy:
    if level == BASELINE:
        return baseline.choose
    if level in SLOW_LEVELS:
        loading.wait_until_ready()
    if level == "hard":  # There is no time limit, so the seed alone decides the figures.
        return partial(hard.think, playouts=playouts, seconds=math.inf)
    return partial(choose, level)


def rate(deals: Sequence[Sequence[Result]], entrant: int, place: int) -> Rate:
    """How often an entrant took a place, with Wilson's 95% interval.

    The games of one deal are not independent. Where that makes the rate less certain, they count
    as fewer games.
    """
    shares = [fmean(game.places[entrant] == place for game in games) for games in deals]
    mean, games = fmean(shares), float(sum(map(len, deals)))
    if len(shares) > 1 and (spread := variance(shares)):
        games = min(games, mean * (1 - mean) * len(shares) / spread)
    pull = _Z_95**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Rate(mean, max(centre - margin, 0.0), min(centre + margin, 1.0))
