"""Devices' tokens and push addresses."""

from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import signals
from accounts.actions import receipts
from accounts.models import MAX_DEVICES, Device, Transfer, User
from config.lib.refusals import Refusal

LAST_SEEN_STEP = timedelta(hours=1)


def add_device(user: User, user_agent: str) -> tuple[Device, str]:
    """Sign a device in, and return it with its token.

    At the limit, the least recently used device is signed out.
    """
    revoke(user.devices.order_by("-last_seen_at")[MAX_DEVICES - 1 :])
    token = receipts.new_secret()
    return user.devices.create(token_hash=Device.hash_token(token), user_agent=user_agent), token


def revoke(devices: QuerySet[Device]) -> int:
    """Sign these devices out, and return how many there were."""
    ids = list(devices.values_list("id", flat=True))
    if ids:
        Device.objects.filter(id__in=ids).delete()
        announce_revoked(ids)
    return len(ids)


def cancel_transfers(user: User) -> None:
    Transfer.objects.filter(Q(device__in=user.devices.all()) | Q(user=user)).delete()


def announce_revoked(ids: list[UUID]) -> None:
    transaction.on_commit(lambda: signals.devices_revoked.send(Device, device_ids=ids), robust=True)


def mark_seen(device: Device) -> None:
    now = timezone.now()
    if now - device.last_seen_at > LAST_SEEN_STEP:
        Device.objects.filter(id=device.id).update(last_seen_at=now)


def set_push_address(
    device: Device, kind: str, address: str, *, rich: bool, web: dict[str, str] | None = None
) -> None:
    """Move a push address to this device.

    A phone keeps its address when another user signs in on it, so any other device loses it.
    """
    holders = Device.objects.exclude(push_address="").filter(push_address=address)
    for _ in range(5):
        try:
            with transaction.atomic():
                holders.forget_push_address()
                Device.objects.filter(id=device.id).update(
                    push_kind=kind, push_address=address, push_rich=rich, push_web=web
                )
        except IntegrityError:
            continue  # Another device took it between the two statements.
        return
    raise Refusal("unavailable", "Other devices are claiming this push address. Try again.")


def clear_push_address(device: Device) -> None:
    Device.objects.filter(id=device.id).forget_push_address()
