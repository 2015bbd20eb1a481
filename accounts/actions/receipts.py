"""What makes a call with an `Idempotency-Key` take effect once.

The action stores a receipt in its own transaction, so either both happen or neither. A retry
finds the receipt, and is answered from it.
"""

import hmac
import secrets
from contextvars import ContextVar

from django.db import IntegrityError, transaction

from accounts.models import Receipt
from config.lib.refusals import Refusal

# The key that the request under way carries, and the receipt that it is to get.
pending: ContextVar[tuple[str, Receipt] | None] = ContextVar("pending", default=None)


def keep(subject: object = "") -> None:
    """Call this in an action's transaction. `subject` is what a retry's answer is about."""
    if request := pending.get():
        _, receipt = request
        receipt.subject = str(subject)
        try:
            with transaction.atomic():
                receipt.save(force_insert=True)
        except IntegrityError:
            raise key_reused() from None  # A copy of this request has just committed.


def new_secret() -> str:
    """A random token, which a retry can work out again while the receipt lasts."""
    request = pending.get()
    return secret_of(*request) if request else secrets.token_hex(32)


def secret_of(key: str, receipt: Receipt) -> str:
    """It takes both the key, which is not stored, and the salt, which is not sent."""
    return hmac.new(key.encode(), receipt.salt.bytes, "sha256").hexdigest()


def key_reused() -> Refusal:
    return Refusal("key_reused", "This Idempotency-Key came with another request. Use a new one.")
