"""How often something may be done. Processes share their counts through Redis."""

import hashlib
import math
from typing import Literal, NamedTuple

from django.conf import settings

from config.lib import redis
from config.lib.counters import LocalCounter, shared_hit
from config.lib.refusals import Refusal


class Rate(NamedTuple):
    allowed: int
    per: Literal["minute", "hour"]
    # Counted by address even with a token, since anyone can have as many guests as they like.
    by_address: bool = False
    # How many uses a process reserves with one trip to Redis. It must divide `allowed`.
    batch: int = 1

    @property
    def seconds(self) -> int:
        return 60 if self.per == "minute" else 3600


# Rates by address allow for a whole campus or mobile carrier behind one.
RATES = {
    "sign_ups": Rate(3000, "hour", by_address=True),
    "logins": Rate(120, "minute", by_address=True),
    "wrong_passwords": Rate(20, "hour"),  # For each username from one address.
    "password_guesses": Rate(500, "hour"),  # For each username, from anywhere.
    "mail_requests": Rate(100, "hour", by_address=True),
    "mails": Rate(5, "hour"),  # For each mailbox.
    "address_notices": Rate(5, "hour"),  # For each mailbox.
    "invite_codes": Rate(300, "minute"),
    "imports": Rate(300, "hour"),
    "moves": Rate(3000, "minute", batch=20),
    "invitations": Rate(300, "hour"),
    "analyses": Rate(120, "hour"),
    "reports": Rate(60, "hour"),
}


local = LocalCounter()  # For when there is no Redis to share the count.
reserved = LocalCounter()  # Uses that Redis has counted, and this process has yet to spend.


def _key(name: str, who: str) -> str:
    # Hashed, so that Redis holds no username or address.
    return f"rate:{name}:{hashlib.sha256(who.encode()).hexdigest()[:32]}"


def spend(name: str, who: str) -> None:
    """Count one use of a rate, and refuse it if it is one too many."""
    if wait := wait_after(name, who):
        raise Refusal(
            "rate_limited",
            f"Too many {name.replace('_', ' ')}. Try again in {wait} seconds.",
            retry_after=wait,
        )


def wait_after(name: str, who: str) -> int:
    """Count one use of a rate. Give the seconds to wait if it is one too many, and else 0."""
    if not settings.RATE_LIMITS:
        return 0
    rate, key = RATES[name], _key(name, who)
    if reserved.take_one(key):
        return 0
    count = redis.attempt(lambda client: shared_hit(client, key, rate.seconds, rate.batch))
    if count and count.hits <= rate.allowed and rate.batch > 1:
        reserved.hit(key, count.seconds_left, rate.batch - 1)
    count = count or local.hit(key, rate.seconds)
    return max(1, math.ceil(count.seconds_left)) if count.hits > rate.allowed else 0


def forgive(name: str, who: str) -> None:
    """Start a count afresh."""
    if settings.RATE_LIMITS:
        key = _key(name, who)
        redis.attempt(lambda client: client.delete(key))
        local.forget(key)
