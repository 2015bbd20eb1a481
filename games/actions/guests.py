"""Deletes the guests who are not coming back."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.actions import deletion, jobs
from accounts.models import Device, Job, User
from games.models import Seat, Status

BATCH = 100


def delete_abandoned_guests() -> bool:
    """Delete a batch, and return whether there may be more."""
    if not settings.GUEST_DAYS:
        return False
    guests = list(_abandoned()[:BATCH])
    for guest in guests:
        with transaction.atomic():
            # Taking a seat and registering lock the user too, so the check below cannot go stale.
            User.objects.select_for_update(no_key=True).filter(pk=guest.pk).first()
            if not _abandoned().filter(pk=guest.pk).exists():
                continue
            [job] = deletion.close_accounts([guest])
        jobs.begin(job, in_request=False)
    return len(guests) == BATCH


def _abandoned() -> QuerySet[User]:
    """Long-unseen guests. Suspended ones are kept, with the reports against them."""
    since = timezone.now() - timedelta(days=settings.GUEST_DAYS)
    seen = Device.objects.filter(user=OuterRef("pk"), last_seen_at__gte=since)
    playing = Seat.objects.filter(user=OuterRef("pk"), game__status__in=Status.unfinished())
    merging = Job.objects.filter(user=OuterRef("pk"), kind=Job.Kind.MERGE)
    guests = User.objects.filter(username=None, is_active=True, created_at__lt=since)
    return guests.filter(~Exists(seen), ~Exists(playing), ~Exists(merging))
