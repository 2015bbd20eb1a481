"""A change of address needs proof, and the old address is mailed a key that undoes it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.actions import receipts
from accounts.actions.confirmation import ask_to_confirm
from accounts.actions.mail import send_later
from accounts.actions.proof import Proof
from accounts.models import EMAIL_FIELDS, WAY_IN_COUNTS_AFTER, FormerAddress, Mail, User

UNDOABLE_FOR = timedelta(days=7)


@transaction.atomic
def change_address(proof: Proof, address: str) -> User:
    """An empty address removes it. The same one again asks for another key to confirm it."""
    user, now = proof.lock_user(), timezone.now()
    old, old_since = user.email, user.email_since
    # A guest's address opens nothing, as there is no password to reset.
    if user.set_email(address) and old and not user.is_guest:
        user.former_addresses.create(
            address=old, since=old_since, replaced_at=now, expires_at=now + UNDOABLE_FOR
        )
        send_later(Mail.Kind.UNDO, old, UNDOABLE_FOR, user)
    user.save(update_fields=EMAIL_FIELDS)
    ask_to_confirm(user)
    receipts.keep()
    return user


def undoable() -> QuerySet[FormerAddress]:
    return FormerAddress.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)


def undo(user: User, former: FormerAddress) -> None:
    """Give a locked user an address back. Whoever replaced it holds the later keys, so they die."""
    user.set_email(former.address)
    # An address that went before it counted starts again, or it would age where nobody sees it.
    had_counted = former.replaced_at - former.since >= WAY_IN_COUNTS_AFTER
    user.email_confirmed, user.email_since = True, former.since if had_counted else timezone.now()
    user.save(update_fields=EMAIL_FIELDS)
    user.former_addresses.filter(replaced_at__gte=former.replaced_at).delete()
