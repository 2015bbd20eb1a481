"""A game's clock as a value. Nothing here reads the time of day or the database."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

# A bot's move or a forced move has its own task. The sweep waits this long for it to run.
GRACE = timedelta(seconds=3)


@dataclass(frozen=True, slots=True)
class Clock:
    turn: timedelta
    pace: timedelta
    deadline: datetime | None = None
    paced_until: datetime | None = None  # The server makes no move before this.

    def restart(self, at: datetime) -> Self:
        return replace(self, deadline=_whole_second(at + self.turn))

    def pace_from(self, at: datetime, paces: int = 1) -> Self:
        return replace(self, paced_until=at + paces * self.pace)

    def stop(self) -> Self:
        return replace(self, deadline=None, paced_until=None)

    def after_outage(self, began: datetime, ended: datetime) -> Self:
        """A player keeps the time they had left. A turn that began in the outage starts again."""
        if self.deadline is None or self.deadline <= began:
            return self
        left = min(self.deadline - began, self.turn)
        return replace(self, deadline=max(self.deadline, _whole_second(ended + left)))

    def was_restarted(self, at: datetime) -> bool:
        return self.deadline == self.restart(at).deadline

    def has_run_out(self, now: datetime) -> bool:
        return self.deadline is not None and self.deadline <= now

    def lets_server_move(self, now: datetime) -> bool:
        return self.paced_until is not None and self.paced_until <= now

    def next_due(self, *, server_moves: bool, people_move: bool) -> datetime | None:
        times = []
        if server_moves and self.paced_until:
            times.append(self.paced_until + GRACE)
        if people_move and self.deadline:
            times.append(self.deadline)
        return min(times, default=None)


def _whole_second(deadline: datetime) -> datetime:
    """Round up, so that the deadline that clients see is exactly the one that is enforced."""
    return (deadline + timedelta(microseconds=999_999)).replace(microsecond=0)
