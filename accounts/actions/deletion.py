"""Deleting an account: it is closed at once, and a job erases it."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts import names
from accounts.actions import jobs, receipts
from accounts.actions.apple_tokens import remove_identities
from accounts.actions.devices import revoke
from accounts.actions.proof import Proof
from accounts.models import Device, FormerAddress, Identity, Job, Mail, Transfer, User
from accounts.queries import bots_of

JOBS_IN_A_REQUEST = 10  # The sweep starts the remaining jobs.


def delete_account(proof: Proof) -> None:
    """Close the account, with its bots and its former guests, and begin to erase them."""
    with transaction.atomic():
        user = proof.lock_user(even_suspended=True)
        erasing = close_accounts(
            [user, *bots_of(user), *user.merged_guests.order_by("-created_at")]
        )
        receipts.keep()
    for job in erasing[:JOBS_IN_A_REQUEST]:
        jobs.begin(job)


def close_accounts(users: list[User]) -> list[Job]:
    """Close accounts for good. Once this commits, the returned jobs erase them."""
    User.objects.filter(id__in=[user.id for user in users]).update(
        is_active=False,
        deleting_since=timezone.now(),
        name=names.NAMELESS,
        username=None,
        email="",
        mailbox="",
        email_confirmed=False,
        password=make_password(None),
        suspended_until=None,
    )
    revoke(Device.objects.filter(user__in=users))
    FormerAddress.objects.filter(user__in=users).delete()
    Mail.objects.filter(user__in=users).delete()
    Transfer.objects.filter(user__in=users).delete()
    remove_identities(Identity.objects.filter(user__in=users))
    return jobs.record_instead(users, Job.Kind.DELETE)
