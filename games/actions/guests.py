"""Deletes the guests who are not coming back."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.actions import deletion, jobs
from accounts.actions.users import lock_row
from accounts.models import Device, Job, User
from games.models import Game, Seat, Status

BATCH = 100


def delete_abandoned_guests() -> bool:
    """Delete a batch, and return whether there may be more."""
    guests = list(_abandoned()[:BATCH])
    for guest in guests:
        with transaction.atomic():
            # Taking a seat and registering lock the user too, so the check below cannot go stale.
            lock_row(guest)
            if not _abandoned().filter(pk=guest.pk).exists():
                continue
            [job] = deletion.close_accounts([guest])
        jobs.begin(job, in_request=False)
    return len(guests) == BATCH


def _abandoned() -> QuerySet[User]:
    """Suspended guests are kept, with the reports against them."""
    seats, imports = Seat.objects.filter(user=OuterRef("pk")), Game.objects.filter(imported=True)
    has_nothing = Q(
        ~Exists(seats.filter(game__status=Status.FINISHED)),
        ~Exists(imports.filter(host=OuterRef("pk"))),
        email="",
        merged_into=None,  # Others may still know the account by this id.
    )
    return User.objects.filter(
        (_unseen_for(settings.GUEST_DAYS) & has_nothing) | _unseen_for(settings.ANY_GUEST_DAYS),
        ~Exists(seats.filter(over_at=None)),
        ~Exists(Job.objects.filter(user=OuterRef("pk"), kind=Job.Kind.MERGE)),
        username=None,
        is_active=True,
    )


def _unseen_for(days: int) -> Q:
    """0 matches nobody."""
    since = timezone.now() - timedelta(days=days)
    seen = Device.objects.filter(user=OuterRef("pk"), last_seen_at__gte=since)
    return Q(~Exists(seen), created_at__lt=since) if days else Q(pk__in=[])
