"""Takes pushes to devices. A row is deleted only after sending, so it may be sent twice."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Device
from accounts.push_addresses import service_of
from config.lib.claims import Backoff, claim, succeeds
from config.lib.db import compiled
from games.clock.stored import quiet_hours_of
from games.models import Cause, Delivery, Preferences, PushType
from games.notify import lanes
from games.notify.channels import expo, firebase, web
from games.notify.channels.base import Channel, DeadAddress, Letter, Outcome, Refused, TryLater
from games.notify.news import News, news_of
from games.queries.lists import seats_needing

logger = logging.getLogger(__name__)

CHANNELS: dict[str, Channel] = {"expo": expo, "firebase": firebase, "web": web}
BACKOFF = Backoff(timedelta(seconds=30), jitter=0.25)
MAX_ATTEMPTS = 10
# Firebase allows a device 20 at once, then one in three minutes. Racing threads may add a few.
BURST, THEN_EVERY = 15, timedelta(minutes=3)


def address(cause: Cause, devices: Iterable[Device]) -> None:
    about = {name: getattr(cause, name) for name in ("game_id", "notice_id", "type", "revision")}
    for device in devices:
        if service := service_of(device):
            row = Delivery(device=device, service=service, due_at=timezone.now(), **about)
            compiled.upsert([row], unique=("game_id", "device_id", "type"))


def sweep() -> None:
    due = Delivery.objects.filter(due_at__lte=timezone.now())
    for service in due.values_list("service", flat=True).distinct():
        lanes.wake_a_worker("games.send_pushes", service)


def send_due(service: str) -> None:
    lanes.work_in(service, partial(_send_batch, service))


def _send_batch(service: str) -> bool:
    channel = CHANNELS[service.partition(":")[0]]
    rows = Delivery.objects.filter(service=service)
    claimed = claim(rows, BACKOFF, channel.BATCH)
    letters: dict[Delivery, Letter] = {}
    for row in claimed:
        succeeds(partial(_add_letter, row, letters), f"Delivery {row.pk}")
    if letters:
        lanes.release_connection()
        for row, outcome in zip(letters, channel.send(list(letters.values())), strict=True):
            _settle(row, outcome)
    return bool(claimed)


def _add_letter(row: Delivery, letters: dict[Delivery, Letter]) -> None:
    """Much may have changed while the row waited for a retry."""
    device = Device.objects.working().select_related("user").filter(pk=row.device_id).first()
    if device is None:
        _stored(row).delete()
        return
    user, row.device = device.user, device
    reachable = service_of(device) == row.service
    news = news_of(row, user) if reachable and row.attempts <= MAX_ATTEMPTS else None
    if news is None or news.undecided:
        _stored(row).delete()
    elif (later := _earliest_time(news, device)) > timezone.now():
        _stored(row).update(due_at=later, attempts=row.attempts - 1)
    else:
        letters[row] = Letter(news, device, badge=seats_needing(user.pk).count())
        rested_at = max(device.push_rested_at or timezone.now(), timezone.now()) + THEN_EVERY
        Device.objects.filter(pk=device.pk).update(push_rested_at=rested_at)


def _earliest_time(news: News, device: Device) -> datetime:
    earliest = timezone.now()
    if device.push_rested_at and news.type != PushType.TEST:
        earliest = max(earliest, device.push_rested_at - (BURST - 1) * THEN_EVERY)
    if news.is_urgent:
        return earliest
    return quiet_hours_of(Preferences.of(device.user_id)).end_of_pause(earliest)


def _settle(row: Delivery, outcome: Outcome) -> None:
    device = Device.objects.filter(pk=row.device_id)
    match outcome:
        case TryLater(reason, wait):
            logger.warning("A push to device %s failed: %s", row.device_id, reason)
            _stored(row).update(due_at=max(row.due_at, timezone.now() + wait))
            return
        case DeadAddress():
            device.filter(push_address=row.device.push_address).forget_push_address()
        case Refused(reason):
            logger.error("A push to device %s was refused: %s", row.device_id, reason)
    _stored(row).delete()


def _stored(row: Delivery) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk=row.pk, revision=row.revision)  # A newer one is left alone.
