"""A game's clock as a value. Nothing here reads the time of day or the database."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

from games.clock.pauses import NO_PAUSES, Pauses, Span

# A bot's move or a forced move has its own task. The sweep waits this long for it to run.
GRACE = timedelta(seconds=3)

_SECOND = timedelta(seconds=1)


@dataclass(frozen=True, slots=True)
class Countdown:
    """One seat's running turn. It keeps the quiet hours that it began with."""

    since: datetime
    deadline: datetime
    pauses: Pauses = NO_PAUSES

    @classmethod
    def start(cls, at: datetime, allowed: timedelta, pauses: Pauses) -> Self:
        since = _whole_second(at)
        return cls(since, pauses.add(since, allowed), pauses)

    def left(self, now: datetime) -> timedelta:
        return self.pauses.running(now, self.deadline)

    def when_left(self, left: timedelta) -> datetime:
        return self.pauses.add(self.since, max(self.left(self.since) - left, timedelta()))

    def resumed(self, at: datetime, left: timedelta) -> Self:
        deadline = self.pauses.end_of_pause(_whole_second(self.pauses.add(at, left)))
        return replace(self, since=_whole_second(at), deadline=deadline)

    def with_holidays(self, holidays: Iterable[Span]) -> Self:
        pauses = replace(self.pauses, holidays=tuple(sorted(holidays)))
        return self.start(self.since, self.left(self.since), pauses)


@dataclass(frozen=True, slots=True)
class Clock:
    turn: timedelta
    pace: timedelta
    banks: tuple[timedelta, ...]  # by seat: what was left when its last turn ended
    countdowns: Mapping[int, Countdown] = field(default_factory=dict)  # of the awaited seats
    paced_until: datetime | None = None  # The server makes no move before this.

    @property
    def deadline(self) -> datetime | None:
        """The earliest of any seat."""
        return min((countdown.deadline for countdown in self.countdowns.values()), default=None)

    def deadline_of(self, seat: int | None) -> datetime | None:
        countdown = None if seat is None else self.countdowns.get(seat)
        return countdown.deadline if countdown else None

    def start_turn(self, seat: int, at: datetime, pauses: Pauses = NO_PAUSES) -> Self:
        return self._with(seat, Countdown.start(at, self.turn + self.banks[seat], pauses))

    def end_turn(self, seat: int, at: datetime) -> Self:
        """The bank pays for the time past `turn`, in whole seconds."""
        banks, countdowns = list(self.banks), dict(self.countdowns)
        banks[seat] = min(banks[seat], countdowns.pop(seat).left(at) // _SECOND * _SECOND)
        return replace(self, banks=tuple(banks), countdowns=countdowns)

    def pace_from(self, at: datetime, paces: int = 1) -> Self:
        return replace(self, paced_until=at + paces * self.pace)

    def with_holidays(self, seat: int, holidays: Iterable[Span]) -> Self:
        return self._with(seat, self.countdowns[seat].with_holidays(holidays))

    def extended(self, by: timedelta) -> Self:
        """Give every awaited seat more time for this turn."""
        countdowns = {
            seat: replace(each, deadline=each.pauses.add(each.deadline, by))
            for seat, each in self.countdowns.items()
        }
        return replace(self, countdowns=countdowns)

    def after_outage(self, began: datetime, ended: datetime) -> Self:
        """A player keeps the time they had left. A turn that began in the outage starts again."""
        clock = self
        for seat, countdown in self.countdowns.items():
            left = min(countdown.left(began), self.turn + self.banks[seat])
            resumed = countdown.resumed(ended, left)
            if countdown.deadline > began and resumed.deadline > countdown.deadline:
                clock = clock._with(seat, resumed)
        return clock

    def began_a_turn(self, at: datetime) -> bool:
        return any(countdown.since == _whole_second(at) for countdown in self.countdowns.values())

    def is_spending_bank(self, now: datetime) -> bool:
        return any(each.left(now) < self.banks[seat] for seat, each in self.countdowns.items())

    def has_run_out(self, seat: int, now: datetime) -> bool:
        return seat in self.countdowns and self.countdowns[seat].deadline <= now

    def lets_server_move(self, now: datetime) -> bool:
        return self.paced_until is not None and self.paced_until <= now

    def next_due(self, *, server_moves: bool, people: Iterable[int]) -> datetime | None:
        """`people` are the seats that can time out."""
        times = [deadline for seat in people if (deadline := self.deadline_of(seat))]
        if server_moves and self.paced_until:
            times.append(self.paced_until + GRACE)
        return min(times, default=None)

    def _with(self, seat: int, countdown: Countdown) -> Self:
        return replace(self, countdowns={**self.countdowns, seat: countdown})


def _whole_second(moment: datetime) -> datetime:
    """Round up, so that the deadline that clients see is exactly the one that is enforced."""
    return (moment + timedelta(microseconds=999_999)).replace(microsecond=0)
