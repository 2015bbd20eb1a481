"""The keys that reset a password. They are signed, and never stored.

An account's key is `ID.SIGNATURE`. An address's key is `TIME.SIGNATURE:USERNAME`, where the
reader adds the username, so one short mail serves any number of accounts.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.core import signing
from django.utils import timezone

from accounts import names
from accounts.actions.addresses import reset_addresses, standing_change
from accounts.models import User

KEY_LIFE = timedelta(hours=1)


def for_account(user: User, address: str) -> str:
    return _account_signers(user, address)[0].sign(user.id.hex)


def for_address(address: str) -> str:
    return _address_signer(address).sign(str(int(timezone.now().timestamp() * 1e6))) + ":"


def _account_signers(user: User, address: str) -> list[signing.TimestampSigner]:
    """The first signs new keys. Using a key changes the password, and so its salt."""
    salts = [f"reset:{user.password}:{address}"]
    if began := _replaced_at(user, address):
        # Whoever replaced the address must not kill its keys by changing the password. Using one
        # of these ends the change instead.
        salts.insert(0, f"restore:{began.timestamp()}:{address}")
    return [signing.TimestampSigner(salt=salt, sep=".") for salt in salts]


def _replaced_at(user: User, address: str) -> datetime | None:
    change = standing_change(user)
    return change.began_at if change and change.settled == address else None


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
        for signer in [_address_signer(address)] if colon else _account_signers(user, address):
            with suppress(signing.BadSignature):
                value = signer.unsign(signed, max_age=KEY_LIFE)
                if not colon or _is_unused(int(value) / 1e6, user, address):
                    return address
    return None


def _is_unused(made_at: float, user: User, address: str) -> bool:
    """An address's key dies with a new password, unless it was made to restore that address."""
    times = (user.password_changed_at, _replaced_at(user, address))
    return times[0] is None or any(made_at > time.timestamp() for time in times if time)
