"""Seeded random games under random house rules, for any test that must hold in all of them."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise

from games.bots.random_rules import random_rules
from games.engine.cards import JOKER, RANKS, missing
from games.engine.deal import deal
from games.engine.errors import Invalid
from games.engine.history import Snapshot, Source
from games.engine.legal import legal_moves
from games.engine.moves import RESIGN, Move, MoveType
from games.engine.powers import WILD_POWERS, Power
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import (
    MAX_PLAYERS,
    MAX_PLAYERS_ON_ONE_PACK,
    MAX_ROW_SIZE,
    MIN_PLAYERS,
    FirstPlayer,
    InvertLasts,
    Rules,
)
from games.engine.state import Phase

START = datetime(2027, 1, 5, 9, 30, tzinfo=UTC)
FIRST_POWERS = tuple(Power)[:9]
FIRST_SWITCHES = (
    "voluntary_pick_up",
    "auto_pick_up",
    "skips_stack",
    "match_drawn",
    "reveal_failed_flip",
)


@dataclass(frozen=True)
class RandomGame:
    rule_set: str
    rules: Rules
    deck: list[str]
    snapshots: list[Snapshot]  # from the deal to the end; the index is the version

    @property
    def players(self):
        return len(self.snapshots[0].state.players)

    @property
    def states(self):
        return [snapshot.state for snapshot in self.snapshots]

    @property
    def log(self):
        return [snapshot.last for snapshot in self.snapshots[1:]]

    @property
    def steps(self):
        """Each move as (the state before, its log entry, the state after)."""
        return [(old.state, new.last, new.state) for old, new in pairwise(self.snapshots)]


@cache
def random_game(seed, released=False):
    """A whole game, shared between tests: change nothing in it."""
    return play_random_game(seed, released)


def play_random_game(seed, released=False):
    """Any eight seeds in a row seat 2 to 9 players, and two games in three have house rules.

    With `released`, only the first release's rules are drawn, and a seed's game never changes.
    """
    rng = random.Random(seed)
    players = MIN_PLAYERS + seed % (MAX_PLAYERS - MIN_PLAYERS + 1)
    names = ["classic", "wild", "royal"] if released else list(RULE_SETS)
    rule_set = names[seed // 3 % len(names)]
    draw_rules = released_rules if released else random_rules
    rules = draw_rules(rng, players) if seed % 3 else house_rules(rule_set, players)
    deck = rules.full_deck()
    rng.shuffle(deck)
    snapshots = [Snapshot.first(deal(rules, players, deck))]
    while (now := snapshots[-1]).state.phase != Phase.FINISHED:
        seat, move = random_move(now.state, rng)
        at = START + timedelta(seconds=now.version)
        snapshots.append(now.after(seat, move, Source.PLAYER, at))
    return RandomGame(rule_set, rules, deck, snapshots)


def released_rules(rng, players):
    """House rules of the first release. Tests pin what this draws, so it must never change."""
    while True:
        ranks = rng.sample(RANKS, rng.randint(0, 13))
        powers = {rank: rng.choice(FIRST_POWERS) for rank in ranks}
        if rng.random() < 0.5:
            powers[JOKER] = rng.choice(sorted(WILD_POWERS.intersection(FIRST_POWERS)))
        options = {
            "powers": powers,
            "first_player": rng.choice([FirstPlayer.FIRST_SEAT, FirstPlayer.LOWEST_CARD]),
            "invert_lasts": rng.choice(list(InvertLasts)),
            "decks": rng.randint(1 if players <= MAX_PLAYERS_ON_ONE_PACK else 2, 2),
            **{switch: rng.random() < 0.5 for switch in FIRST_SWITCHES},
        }
        try:
            return house_rules("classic", players, options)
        except Invalid:
            continue


def random_move(state, rng):
    """A seat and a legal move for it: any at all, but mostly sensible so that games stay short."""
    if rng.random() < (0.02 if state.phase == Phase.SETUP else 0.002):
        return rng.choice(state.still_in), RESIGN
    seat = rng.choice(state.waiting_for)
    if state.phase == Phase.SETUP:
        own, row = state.players[seat].hand + state.players[seat].face_up, state.rules.row_size
        return seat, Move(MoveType.READY, face_up=tuple(rng.sample(own, rng.choice([0, row, row]))))
    for other in state.still_in:
        may_interrupt = state.players[other].matchable or state.rules.cut_in
        if (
            other != state.turn
            and may_interrupt
            and legal_moves(state, other)
            and rng.random() < 0.8
        ):
            seat = other
    moves = legal_moves(state, seat)
    first = moves[0]
    if first.cards and rng.random() < 0.85:
        alike = [m for m in moves if (m.type, m.cards[:1]) == (first.type, first.cards[:1])]
        return seat, alike[-1]
    return seat, rng.choice(moves)


def reshuffle_unseen(state, viewer, rng, keep=()):
    """A copy of `state` with every card that `viewer` (None: a spectator) cannot see dealt anew.

    Cards named in `keep` stay where they are.
    """
    twin = state.copy()
    hands = {
        seat: missing(player.hand, player.known)
        for seat, player in enumerate(twin.players)
        if seat != viewer and state.phase != Phase.FINISHED
    }
    heaps = [twin.draw, twin.discarded, *hands.values(), *(p.face_down for p in twin.players)]
    spots = [
        (heap, i) for heap in heaps for i, card in enumerate(heap) if card not in (None, *keep)
    ]
    unseen = [heap[i] for heap, i in spots]
    rng.shuffle(unseen)
    for (heap, i), card in zip(spots, unseen, strict=True):
        heap[i] = card
    for seat, hidden in hands.items():
        player = twin.players[seat]
        player.hand = player.known + hidden
        rng.shuffle(player.hand)
        player.matchable = missing(player.matchable, missing(player.matchable, hidden))
    return twin


def attempts(state, rng):
    """Moves of every type to try on a state, most of them illegal. It looks at no secret."""
    deck = state.rules.full_deck()
    for kind in (MoveType.PLAY, MoveType.MATCH, MoveType.CUT_IN, MoveType.PICK_UP):
        yield Move(kind)
        yield from (Move(kind, (card,)) for card in rng.sample(deck, 4))
        yield Move(kind, tuple(rng.sample(deck, 2)))
    yield Move(MoveType.READY, face_up=tuple(rng.sample(deck, rng.randint(1, MAX_ROW_SIZE + 1))))
    yield Move(MoveType.CHANCE)
    yield from (Move(MoveType.FLIP, slot=slot) for slot in (None, *range(-1, MAX_ROW_SIZE + 1)))
    yield from (Move(MoveType.TARGET, seat=seat) for seat in range(-1, len(state.players) + 1))
    yield from (Move(MoveType.CHOOSE, rank=rank) for rank in (None, *RANKS, JOKER))
    yield from (Move(MoveType.CHOOSE, must_play=call) for call in ("higher", "lower", "any"))
