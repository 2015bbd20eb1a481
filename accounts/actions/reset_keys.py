"""The keys that reset a password. They are signed, and never stored.

An account's key is `ID.SIGNATURE`. An address's key is `TIME.SIGNATURE:USERNAME`, where the
reader adds the username, so one short mail serves any number of accounts.
"""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.core import signing
from django.utils import timezone

from accounts import names
from accounts.actions.addresses import reset_addresses
from accounts.models import User

KEY_LIFE = timedelta(hours=1)


def for_account(user: User, address: str) -> str:
    return _account_signer(user, address).sign(user.id.hex)


def for_address(address: str) -> str:
    return _address_signer(address).sign(str(int(timezone.now().timestamp() * 1e6))) + ":"


def _account_signer(user: User, address: str) -> signing.TimestampSigner:
    # The salt includes the password hash, so a key stops working once it has been used.
    return signing.TimestampSigner(salt=f"reset:{user.password}:{address}", sep=".")


def _address_signer(address: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"reset any:{address}", sep=".")


def user_named_in(key: str) -> User | None:
    users = User.objects.filter(is_active=True, username__isnull=False)
    signed, colon, username = key.partition(":")
    if colon:
        return users.filter(username=names.normalize_username(username)).first()
    try:
        return users.filter(id=UUID(signed.partition(".")[0])).first()
    except ValueError:
        return None


def sent_to(key: str, user: User) -> str | None:
    """The address that a key went to, if the key is still good for this user."""
    signed, colon, _ = key.partition(":")
    for address in reset_addresses(user):
        signer = _address_signer(address) if colon else _account_signer(user, address)
        with suppress(signing.BadSignature):
            value = signer.unsign(signed, max_age=KEY_LIFE)
            changed = user.password_changed_at
            if not colon or changed is None or int(value) > changed.timestamp() * 1e6:
                return address
    return None
