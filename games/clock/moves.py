"""Pure functions that say what the deal and each move do to the clock."""

from collections.abc import Callable, Container
from dataclasses import replace
from datetime import datetime
from typing import TypeAlias

from games.clock.pauses import Pauses
from games.clock.times import Clock
from games.engine.cards import rank_of
from games.engine.events import EventType
from games.engine.history import Entry, Snapshot, Source
from games.engine.moves import ANSWERS
from games.engine.pile import makes_four, open_runs
from games.engine.state import Phase, State

# One pace is too short to notice a cut-in, read it and tap it.
PACES_TO_CUT_IN = 3

# The pauses for a turn that a seat begins now.
PausesOf: TypeAlias = Callable[[int], Pauses]


def after_deal(clock: Clock, state: State, now: datetime, pauses_of: PausesOf) -> Clock:
    return _start_turns(clock, state, now, pauses_of).pace_from(now)


def after_move(clock: Clock, after: Snapshot, bots: Container[int], pauses_of: PausesOf) -> Clock:
    state, last = after.state, after.last
    assert last is not None
    waiting = state.waiting_for
    for seat in clock.countdowns:
        if seat == last.seat or seat not in waiting:
            clock = clock.end_turn(seat, _charged_until(clock, seat, last))
    if state.phase == Phase.FINISHED:
        return replace(clock, paced_until=None)
    clock = _start_turns(clock, state, last.at, pauses_of)
    if all(seat in bots for seat in state.still_in):
        return clock.pace_from(last.at, paces=0)
    if state.phase == Phase.SETUP:
        return clock  # Everyone chooses at once, so the bots wait only once.
    if state.turn in bots and _people_might_cut_in(state, bots):
        return clock.pace_from(last.at, paces=PACES_TO_CUT_IN)
    # Cards that were drawn before a question can be matched only after its answer.
    answered = last.move.type in ANSWERS and bool(state.pile)
    drew = answered or any(event.type == EventType.DREW for event in last.events)
    drew &= last.source == Source.PLAYER
    # The wait doubles after any draw. Doubling it only for a match would reveal the drawn card.
    return clock.pace_from(last.at, paces=2 if drew and state.rules.match_drawn else 1)


def _people_might_cut_in(state: State, bots: Container[int]) -> bool:
    """Whether everyone can see a pair of the pile's top rank, on the pile or with a person.

    It reads no hidden card, or the wait would tell the table who could cut in.
    """
    if not state.rules.cut_in:
        return False
    people = [state.players[seat] for seat in state.still_in if seat not in bots]
    shown = [player.known if player.hand else player.face_up for player in people]
    for rank in open_runs(state.rules, state.pile):
        pair = [rank + "C", rank + "D"]
        if makes_four(state.rules, [*state.pile, *pair], len(pair)):
            return True
        if any(sum(rank_of(card) == rank for card in cards) >= len(pair) for cards in shown):
            return True
    return False


def _start_turns(clock: Clock, state: State, at: datetime, pauses_of: PausesOf) -> Clock:
    for seat in state.waiting_for:
        if seat not in clock.countdowns:
            clock = clock.start_turn(seat, at, pauses_of(seat))
    return clock


def _charged_until(clock: Clock, seat: int, move: Entry) -> datetime:
    """No bank pays for a worker that is late."""
    if move.seat != seat or move.source in (Source.PLAYER, Source.TIMEOUT):
        return move.at
    if move.source == Source.AUTOPILOT and clock.paced_until:
        return min(move.at, clock.paced_until)
    return clock.countdowns[seat].since
