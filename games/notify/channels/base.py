"""What the channels for pushes have in common."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple, Protocol, TypeAlias

from accounts.models import Device
from games.notify.news import News

TIMEOUT_SECONDS = 10


class Letter(NamedTuple):
    news: News
    device: Device
    badge: int  # The games that need its user.


@dataclass
class DeadAddress:
    """No push will reach this address again."""


@dataclass
class Refused:
    """Sending the same again would not help."""

    reason: str


@dataclass
class TryLater:
    reason: str
    wait: timedelta = timedelta()


Outcome: TypeAlias = DeadAddress | Refused | TryLater | None  # None when it was sent.


class Channel(Protocol):
    BATCH: int  # The most letters in one call.

    def send(self, letters: list[Letter]) -> list[Outcome]: ...


def one_line(message: object) -> str:
    return " ".join(str(message).split())[:300]
