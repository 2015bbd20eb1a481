"""What Apple reports about a user who signs in with it. An event may come late, or twice."""

from django.conf import settings
from django.db import transaction

from accounts.actions import jobs
from accounts.actions.apple_tokens import remove_identities
from accounts.actions.devices import revoke
from accounts.actions.users import lock_row
from accounts.models import Identity, Job, User
from accounts.oidc.apple import Event

REVOKED = "consent-revoked"
DELETED = ("account-deleted", "account-delete")  # Apple has documented both spellings.


@transaction.atomic
def handle(event: Event) -> None:
    identities = Identity.objects.filter(issuer=event.issuer, subject=event.subject)
    identity = identities.select_related("user").first()
    if event.type not in (REVOKED, *DELETED) or identity is None:
        return
    user = lock_row(identity.user)
    if user is None or not identities.exists():
        return
    # After a revoked consent, the same identity comes back if the user agrees again.
    if event.type in DELETED:
        remove_identities(identities)
    if _has_a_way_in(user):
        revoke(user.devices.filter(created_at__lt=event.at))
    else:
        _make_guest(user)


def _has_a_way_in(user: User) -> bool:
    # An address that was never confirmed may be mistyped, so no device is given up for it.
    is_trusted = user.email_confirmed or not user.devices.exists()
    can_reset = bool(user.email) and settings.MAIL_IS_ON and is_trusted
    return user.has_usable_password() or can_reset or user.identities.exists()


def _make_guest(user: User) -> None:
    """Their devices are all that they have left, and a guest can register again or delete."""
    user.username = None
    user.save(update_fields=["username"])
    user.former_addresses.all().delete()
    if not user.devices.exists():
        jobs.start(user, Job.Kind.SHUT_OUT)
