"""Locking a user's row, and renaming them."""

from django.db import transaction

from accounts.actions import jobs
from accounts.actions.restrictions import check_name_unlocked, check_not_suspended
from accounts.models import Device, Job, User
from config.lib.refusals import Refusal


def lock_row(user: User) -> User | None:
    """Lock and reread a user, even one who is closed, suspended or merged."""
    return User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()


def lock_user(user: User, *, even_suspended: bool = False) -> User:
    """Lock and reread the caller, who may have been deleted, suspended or merged since."""
    found = lock_row(user)
    if found is None or found.deleting_since or found.merged_into_id:
        raise _account_closed()
    if not even_suspended:
        check_not_suspended(found)
    if found.is_guest and not found.devices.exists():  # They signed out, and can never come back.
        raise _account_closed()
    return found


def lock_caller(device: Device, *, even_suspended: bool = False) -> User:
    user = lock_user(device.user, even_suspended=even_suspended)
    # The device may have been signed out while this request waited for the lock.
    if not user.devices.filter(id=device.id).exists():
        raise _account_closed()
    return user


def _account_closed() -> Refusal:
    return Refusal("not_authenticated", "This account is closed, or this device is signed out.")


@transaction.atomic
def rename(device: Device, name: str) -> User:
    user = lock_caller(device)
    set_name(user, name)
    return user


def set_name(user: User, name: str) -> None:
    """Give a locked user the name that they ask for."""
    if name != user.name:
        check_name_unlocked(user)
        user.name = name
        user.save(update_fields=["name"])
        jobs.start(user, Job.Kind.RENAME)
