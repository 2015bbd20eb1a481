"""The times when one person's clock stands still: their quiet hours and their holidays."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import TypeAlias
from zoneinfo import ZoneInfo

Span: TypeAlias = tuple[datetime, datetime]  # It includes its start, but not its end.

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Pauses:
    time_zone: str = "UTC"
    quiet_from: time = time.min
    quiet_hours: int = 0
    holidays: tuple[Span, ...] = ()  # earliest first

    def add(self, start: datetime, running: timedelta) -> datetime:
        """When a clock that starts then has run for that long. It is never inside a pause."""
        for begin, end in self._running_from(start):
            if running < end - begin:
                return begin + running
            running -= end - begin
        raise AssertionError("The last span never ends.")

    def running(self, start: datetime, stop: datetime) -> timedelta:
        """How long a clock runs between two times."""
        total = timedelta()
        for begin, end in self._running_from(start):
            if begin >= stop:
                break
            total += min(end, stop) - begin
        return total

    def end_of_pause(self, now: datetime) -> datetime:
        """Return `now` if it is in no pause."""
        return self.add(now, timedelta())

    def _running_from(self, start: datetime) -> Iterator[Span]:
        pauses: Iterable[Span] = self.holidays
        if self.quiet_hours:
            pauses = heapq.merge(pauses, self._nights_from(start))
        for begin, end in pauses:
            if begin > start:
                yield start, begin
            start = max(start, end)
        yield start, _NEVER

    def _nights_from(self, start: datetime) -> Iterator[Span]:
        """Quiet hours follow the clock on the wall, so a night may be shorter or longer."""
        zone = ZoneInfo(self.time_zone)
        today = datetime.combine(start.astimezone(zone), self.quiet_from, zone)
        for days in count(-1):
            begin = today + timedelta(days=days)
            end = begin + timedelta(hours=self.quiet_hours)
            yield min(_readings(begin)), max(_readings(end))


def _readings(wall: datetime) -> list[datetime]:
    """A time that is skipped or repeated when the clocks change can be read in two ways."""
    return [wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1)]


NO_PAUSES = Pauses()
