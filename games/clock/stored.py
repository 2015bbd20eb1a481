"""A game's clock to and from its row.

With no bank and no pauses, all the awaited seats share the `deadline` column. Otherwise
`seat_clocks` holds each seat's time, and the column the earliest deadline.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import Any

import orjson
from django.utils import timezone

from games.clock.pauses import NO_PAUSES, Pauses
from games.clock.times import Clock, Countdown
from games.models import Game, Preferences

CLOCK_FIELDS = ("deadline", "seat_clocks", "paced_until")


def clock_of(game: Game) -> Clock:
    terms = game.turn_seconds, game.pace_seconds, game.bank_seconds, game.players
    seat_clocks = orjson.dumps(game.seat_clocks)  # A dict cannot be a key of the cache.
    return _clock(*terms, game.waiting, game.deadline, game.paced_until, seat_clocks)


@lru_cache(maxsize=1024)  # Each move reads its clock six times.
def _clock(
    turn_seconds: int,
    pace_seconds: float,
    bank_seconds: int,
    players: int,
    waiting: int,
    deadline: datetime | None,
    paced_until: datetime | None,
    seat_clocks: bytes,
) -> Clock:
    turn, pace = timedelta(seconds=turn_seconds), timedelta(seconds=pace_seconds)
    banks, countdowns = (timedelta(seconds=bank_seconds),) * players, {}
    if stored := orjson.loads(seat_clocks):
        banks = tuple(timedelta(seconds=bank) for bank in stored["banks"])
        countdowns = {each["seat"]: _read(each) for each in stored["turns"]}
    elif deadline:
        shared = Countdown(deadline - turn, deadline)
        countdowns = {seat: shared for seat in range(players) if waiting >> seat & 1}
    return Clock(turn, pace, banks, countdowns, paced_until)


def deadline_for(game: Game, seat: int | None) -> datetime | None:
    """The seat's deadline, or else the earliest. A damaged clock must not break a whole list."""
    if game.waiting.bit_count() > 1:
        with suppress(LookupError, TypeError, ValueError):
            return clock_of(game).deadline_of(seat) or game.deadline
    return game.deadline


def set_clock(game: Game, clock: Clock) -> None:
    """The caller saves `CLOCK_FIELDS`."""
    game.deadline, game.paced_until = clock.deadline, clock.paced_until
    if game.bank_seconds or game.pauses:
        game.seat_clocks = {
            "banks": [int(bank.total_seconds()) for bank in clock.banks],
            "turns": [{"seat": seat, **_write(each)} for seat, each in clock.countdowns.items()],
        }


def pauses_of(game: Game, seat: int) -> Pauses:
    """The pauses for a turn that the seat begins now."""
    user = game.seated[seat].user if game.pauses else None
    if user is None:
        return NO_PAUSES
    now = timezone.now()
    holidays = ((now, user.away_until),) if user.away_until and user.is_away(now) else ()
    preferences = getattr(user, "preferences", None)
    quiet = quiet_hours_of(preferences) if preferences else NO_PAUSES
    return replace(quiet, holidays=holidays) if holidays else quiet


def quiet_hours_of(preferences: Preferences) -> Pauses:
    return Pauses(preferences.time_zone, preferences.quiet_from, preferences.quiet_hours)


def _write(countdown: Countdown) -> dict[str, Any]:
    pauses = countdown.pauses
    return {
        "since": countdown.since.isoformat(),
        "deadline": countdown.deadline.isoformat(),
        "quiet": [pauses.time_zone, pauses.quiet_from.isoformat(), pauses.quiet_hours],
        "holidays": [[start.isoformat(), end.isoformat()] for start, end in pauses.holidays],
    }


def _read(data: dict[str, Any]) -> Countdown:
    moment = datetime.fromisoformat
    zone, quiet_from, hours = data["quiet"]
    holidays = tuple((moment(start), moment(end)) for start, end in data["holidays"])
    pauses = Pauses(zone, time.fromisoformat(quiet_from), hours, holidays)
    return Countdown(moment(data["since"]), moment(data["deadline"]), pauses)
