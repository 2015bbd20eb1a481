"""Blocking."""

from uuid import UUID

from django.db import transaction

from accounts.actions import jobs
from accounts.actions.users import lock_row, lock_user
from accounts.models import MAX_BLOCKS, Block, Job, User
from accounts.queries import current_id, known_user
from config.lib.refusals import Refusal, invalid


def block(user: User, other_id: UUID) -> None:
    with transaction.atomic():
        other = lock_both(user, other_id)
        if other == user:
            raise invalid("/user", "You cannot block yourself.", "yourself")
        if user.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
            raise Refusal("forbidden", f"You can block {MAX_BLOCKS} people. Unblock one first.")
        Block.objects.get_or_create(blocker=user, blocked=other)
        job = jobs.record(user, Job.Kind.BLOCK)
    jobs.begin(job)


def unblock(user: User, other_id: UUID) -> None:
    user.blocks.filter(blocked=current_id(other_id)).delete()


def lock_both(caller: User, other_id: UUID) -> User:
    """Return the other user, who cannot take a seat, log in or be deleted until the commit."""
    other_id = current_id(other_id)
    # Lock in order of id, or two people who block each other would deadlock.
    for user_id in sorted({caller.pk, other_id}):
        lock_row(User(pk=user_id))
    lock_user(caller)
    other = known_user(other_id)
    # A guest may have logged in while this waited for their lock.
    return other if other.pk == other_id else lock_both(caller, other.pk)
