"""Confirming that an address is its user's. The key is signed, and never stored."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.core import signing
from django.db import transaction
from django.utils import timezone

from accounts.actions.mail import send_later
from accounts.models import Mail, User
from config.lib import rate_limits
from config.lib.mail import recipient_of
from config.lib.refusals import invalid

KEY_LIFE = timedelta(days=7)


def ask_to_confirm(user: User) -> None:
    """Anyone can give any address, so a mailbox gets only a few of these."""
    needed = user.email and not user.email_confirmed
    if needed and not rate_limits.wait_after("confirmations", user.mailbox):
        send_later(Mail.Kind.CONFIRM, user.email, KEY_LIFE, user)


def key_for(user: User) -> str:
    return _signer(user.email).sign(user.id.hex)


def confirm(key: str) -> User:
    """A key may be used again, since people open a link twice."""
    with suppress(ValueError, User.DoesNotExist, signing.BadSignature):
        named = User.objects.filter(
            id=UUID(key.partition(".")[0]), is_active=True, merged_into=None
        )
        user = named.get()
        _signer(user.email).unsign(key, max_age=KEY_LIFE)
        # The address may have changed since it was read.
        with transaction.atomic():
            if named.filter(email=user.email).update(email_confirmed=True):
                user.email_confirmed = True
                _kill_later_undo_keys(user)
                return user
    raise invalid("/key", "This key is wrong or expired. Ask for a new one.", "wrong_key")


def _kill_later_undo_keys(user: User) -> None:
    """An owner may type their address back instead of using its key. That must end as safely."""
    formers = user.former_addresses.filter(expires_at__gt=timezone.now())
    own = [one for one in formers if recipient_of(one.address) == recipient_of(user.email)]
    if own:
        later = formers.filter(replaced_at__gte=min(one.replaced_at for one in own))
        later.exclude(pk__in=[one.pk for one in own]).delete()


def _signer(address: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"confirm:{address}", sep=".")
