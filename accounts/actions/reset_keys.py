"""The keys that reset a password. They are signed, and never stored.

A key is `ID.SIGNATURE`, with the id of an account or of its former address. An address with too
many accounts to list gets `TIME.SIGNATURE:`, to which the reader adds their username.
"""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.core import signing
from django.utils import timezone

from accounts import names
from accounts.actions import addresses
from accounts.models import FormerAddress, User
from accounts.queries import active_accounts
from config.lib.mail import recipient_of

KEY_LIFE = timedelta(hours=1)

# No change of password kills this kind of key, or whoever replaced the address could do so.
_UNDO_SALT = "undo"


class Grant(NamedTuple):
    user: User
    restores: FormerAddress | None = None


def for_account(user: User) -> str:
    return _account_signer(user).sign(user.id.hex)


def for_former_address(former: FormerAddress) -> str:
    return signing.Signer(salt=_UNDO_SALT, sep=".").sign(former.id.hex)


def for_address(address: str) -> str:
    return _address_signer(address).sign(str(int(timezone.now().timestamp() * 1e6))) + ":"


def granted_by(key: str) -> Grant | None:
    """None if the key is wrong, used or expired."""
    signed, colon, username = key.partition(":")
    with suppress(ValueError, User.DoesNotExist, signing.BadSignature):
        return _by_username(signed, username) if colon else _by_id(signed)
    return None


def _by_id(key: str) -> Grant:
    named = UUID(key.partition(".")[0])
    if former := addresses.undoable().filter(id=named).select_related("user").first():
        signing.Signer(salt=_UNDO_SALT, sep=".").unsign(key)
        return Grant(former.user, former)
    user = active_accounts().get(id=named)
    _account_signer(user).unsign(key, max_age=KEY_LIFE)
    return Grant(user)


def _by_username(signed: str, username: str) -> Grant | None:
    user = active_accounts().get(username=names.normalize_username(username))
    made_at = int(_address_signer(user.email).unsign(signed, max_age=KEY_LIFE)) / 1e6
    is_used = user.password_changed_at and user.password_changed_at.timestamp() >= made_at
    return None if is_used else Grant(user)


def _account_signer(user: User) -> signing.TimestampSigner:
    """Using a key changes the password, and so its salt."""
    return signing.TimestampSigner(
        salt=f"reset:{user.password}:{recipient_of(user.email)}", sep="."
    )


def _address_signer(address: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"reset any:{recipient_of(address)}", sep=".")
