"""Each issuer's public keys, kept in the process.

One thread fetches them for all requests, so a provider that hangs costs each request a few
seconds at most, and those that come just after a failure nothing.
"""

import logging
import math
import threading
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING

from accounts.oidc import calls
from config.lib.outgoing import NoAnswer
from config.lib.refusals import Refusal

if TYPE_CHECKING:
    from jwt import PyJWK

logger = logging.getLogger(__name__)

FRESH_SECONDS = 3600
USABLE_SECONDS = 86400  # Old keys serve while the provider is down.
FETCHES_A_MINUTE = 6  # Anyone can cause one, by naming a key that does not exist.
REST_SECONDS = 5  # After a failure.


class KeyRing:
    def __init__(self, issuer: str) -> None:
        self._issuer = issuer
        self._keys: list[PyJWK] = []
        self._fetched_at = self._failed_at = -math.inf
        self._starts = deque([-math.inf] * FETCHES_A_MINUTE, FETCHES_A_MINUTE)
        self._fetch: Future[None] | None = None
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "keys")

    def key(self, key_id: str | None) -> "PyJWK | None":
        """None if the issuer has no such key."""
        if key := self._held(key_id, FRESH_SECONDS):
            return key
        fetch, deadline = self._fetch_again()
        wait([fetch], max(0, deadline - monotonic()))
        key = self._held(key_id, USABLE_SECONDS)
        if key is None and (not fetch.done() or self._failed_at > self._fetched_at):
            detail = "The sign-in provider cannot be reached. Try again."
            raise Refusal("unavailable", detail, retry_after=REST_SECONDS)
        return key

    def _held(self, key_id: str | None, max_age: int) -> "PyJWK | None":
        if monotonic() - self._fetched_at > max_age:
            return None
        # A token need not name the key of an issuer that has only one.
        named = [key for key in self._keys if key_id in (key.key_id, None)]
        return named[0] if len(named) == 1 else None

    def _fetch_again(self) -> tuple[Future[None], float]:
        """Start a fetch if the bounds allow one. Return the latest, and when to give up on it."""
        with self._lock:
            now = monotonic()
            allowed = now - self._starts[0] >= 60 and now - self._failed_at >= REST_SECONDS
            if self._fetch is None or (self._fetch.done() and allowed):
                self._starts.append(now)
                self._fetch = self._thread.submit(self._load)
            return self._fetch, self._starts[-1] + calls.TIMEOUT_SECONDS + 1

    def _load(self) -> None:
        from jwt import PyJWKSet, PyJWTError

        try:
            keys = PyJWKSet.from_dict(calls.call(self._issuer, "jwks_uri")).keys
        except (NoAnswer, PyJWTError, AttributeError, TypeError, ValueError) as error:
            logger.warning("Cannot get the keys of %s: %s", self._issuer, error)
            self._failed_at = monotonic()
        else:
            self._keys = [key for key in keys if key.public_key_use in ("sig", None)]
            self._fetched_at = monotonic()


@cache
def key_ring(issuer: str) -> KeyRing:
    return KeyRing(issuer)
