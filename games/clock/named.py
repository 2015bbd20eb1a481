"""The usual clocks, which a table may ask for by name."""

from typing import NamedTuple

DAY = 86400


class TimeAllowed(NamedTuple):
    turn_seconds: int
    bank_seconds: int = 0
    pauses: bool = False


CLOCKS = {
    "live": TimeAllowed(30, bank_seconds=60),
    "daily": TimeAllowed(DAY, bank_seconds=3 * DAY, pauses=True),
}
DEFAULT_CLOCK = "daily"
