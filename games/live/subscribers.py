"""What the two kinds of stream have in common."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from accounts.models import User
from config.lib.http.json import dumps


@dataclass(eq=False, slots=True)
class Subscriber:
    user: User
    device_id: UUID


class Delivery(NamedTuple):
    to: Subscriber
    events: bytes
    last: bool = False  # The stream ends after these events; with none, it ends at once.


def dismissal(subscriber: Subscriber) -> Delivery:
    """A delivery that ends the subscriber's stream at once."""
    return Delivery(subscriber, b"", last=True)


def event(name: bytes, data: Any, id: int | None = None) -> bytes:
    """JSON escapes line breaks, so no player's text can end the line or forge an event."""
    id_line = b"" if id is None else b"id: %d\n" % id
    return b"event: %b\n%bdata: %b\n\n" % (name, id_line, dumps(data))
