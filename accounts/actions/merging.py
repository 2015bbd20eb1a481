"""What an account takes over from a guest, apart from their games."""

from django.db.models import Q

from accounts.actions.devices import cancel_transfers, revoke
from accounts.models import Block, Report, User


def retire(guest: User, into: User) -> None:
    """Move blocks and reports, and revoke the guest's token. Call it in a transaction."""
    blocks = Block.objects.filter(Q(blocker=guest) | Q(blocked=guest))
    inherited = [
        Block(blocker=into, blocked_id=block.blocked_id)
        if block.blocker_id == guest.id
        else Block(blocker_id=block.blocker_id, blocked=into)
        for block in blocks.exclude(blocker=into).exclude(blocked=into)
    ]
    Block.objects.bulk_create(inherited, ignore_conflicts=True)
    blocks.delete()
    guest.reports.update(user=into)
    Report.objects.filter(reporter=guest).update(reporter=into)
    cancel_transfers(guest)
    revoke(guest.devices.all())
