"""Pure functions that say what the deal and each move do to the clock."""

from collections.abc import Container
from datetime import datetime

from games.clock.times import Clock
from games.engine.events import EventType
from games.engine.history import Snapshot, Source
from games.engine.state import Phase


def after_deal(clock: Clock, now: datetime) -> Clock:
    return clock.restart(now).pace_from(now)


def after_move(clock: Clock, before: Snapshot, after: Snapshot, bots: Container[int]) -> Clock:
    state, last = after.state, after.last
    assert last is not None
    if state.phase == Phase.FINISHED:
        return clock.stop()
    if state.turn != before.state.turn or last.seat == state.turn:
        clock = clock.restart(last.at)
    if all(seat in bots for seat in state.still_in):
        return clock.pace_from(last.at, paces=0)
    if state.phase == Phase.SETUP:
        return clock  # Everyone chooses at once, so the bots wait only once.
    drew = last.source == Source.PLAYER and any(e.type == EventType.DREW for e in last.events)
    # The wait doubles after any draw. Doubling it only for a match would reveal the drawn card.
    return clock.pace_from(last.at, paces=2 if drew and state.rules.match_drawn else 1)
