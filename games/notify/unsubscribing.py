"""Stopping the digest without signing in. A key never expires, and can do nothing else."""

from contextlib import suppress
from uuid import UUID

from django.core import signing

from accounts.models import User
from config.lib.links import link_to
from games.models import Preferences


def link_for(user: User) -> str:
    return link_to(f"/account/unsubscribe?key={_signer(user).sign(user.pk.hex)}")


def user_named_in(key: str) -> User | None:
    """None if the key is wrong, or was sent to an address that is no longer the user's."""
    with suppress(ValueError, User.DoesNotExist, signing.BadSignature):
        user = User.objects.get(pk=UUID(key.partition(".")[0]))
        _signer(user).unsign(key)
        return user
    return None


def unsubscribe(user: User) -> None:
    Preferences.objects.filter(user=user).update(turn_mail=False)


def _signer(user: User) -> signing.Signer:
    return signing.Signer(salt=f"unsubscribe:{user.email}", sep=".")
