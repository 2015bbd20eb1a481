"""Going away and coming back. A job then moves the deadlines that are running."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.actions import jobs
from accounts.actions.users import lock_user
from accounts.models import Holiday, Job, User
from config.lib.refusals import invalid

ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)


class Away(NamedTuple):
    until: datetime | None
    seconds_left: int


def state_of(user: User) -> Away:
    now = _now()
    until = user.away_until if user.is_away(now) else None
    return Away(until, max(int((ALLOWANCE - _used([user], until or now)).total_seconds()), 0))


def go_away(user: User, until: datetime) -> Away:
    """Start a holiday, or move the end of the one that is running."""
    with transaction.atomic():
        user, now = lock_user(user), _now()
        if until <= now:
            raise invalid("/until", "Must be in the future.", "in_the_past")
        if until == user.away_until:
            return state_of(user)
        if not user.holidays.filter(ends_at__gt=now).update(ends_at=until):
            Holiday.objects.create(user=user, began_at=now, ends_at=until)
        if (over := _used([user], until) - ALLOWANCE) > timedelta():
            days = math.ceil(over / timedelta(days=1))
            raise invalid(
                "/until",
                f"You have {ALLOWANCE.days} days away in any {YEAR.days}, "
                f"and this is {days} too many.",
                "beyond_allowance",
                seconds_over=int(over.total_seconds()),
            )
        user.holidays.filter(ends_at__lt=now - YEAR).delete()
        job = _announce(user, until)
    jobs.begin(job)
    return state_of(user)


def come_back(user: User) -> None:
    with transaction.atomic():
        job = end_now(lock_user(user))
    if job:
        jobs.begin(job)


def end_now(user: User) -> Job | None:
    """End a locked user's holiday, if one is running. Begin the job after the commit."""
    now = _now()
    was_away = user.holidays.filter(ends_at__gt=now).update(ends_at=now)
    return _announce(user, now) if was_away else None


def hand_over(guest: User, into: User) -> None:
    """Give a locked account a guest's holidays. Begin its job after the commit.

    They must fit its allowance, or each new guest would add to it.
    """
    if not guest.away_until:
        return
    until = max(guest.away_until, into.away_until or guest.away_until)
    if _used([guest, into], max(until, _now())) <= ALLOWANCE:
        guest.holidays.update(user=into)
        _announce(into, until)


def _announce(user: User, until: datetime) -> Job:
    user.away_until = until
    user.save(update_fields=["away_until"])
    return jobs.record(user, Job.Kind.HOLIDAY)


def _used(users: list[User], until: datetime) -> timedelta:
    """The time away in the year before `until`. A merged guest's holidays may overlap."""
    used, counted_to = timedelta(), until - YEAR
    holidays = Holiday.objects.filter(user__in=users, ends_at__gt=counted_to)
    for holiday in holidays.order_by("began_at"):
        used += max(holiday.ends_at - max(holiday.began_at, counted_to), timedelta())
        counted_to = max(counted_to, holiday.ends_at)
    return used


def _now() -> datetime:
    return timezone.now().replace(microsecond=0)  # Deadlines fall on whole seconds.
