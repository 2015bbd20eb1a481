"""How a suspension, a mute and a locked name are enforced. The app `moderation` imposes them."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from config.lib.refusals import Refusal, mask_rude_name

NO_REASON = "No reason was recorded."  # Older versions asked for none.
MUTE_FIELDS = ("mute_reason", "muted_until")


def check_not_suspended(user: User) -> None:
    """A suspension whose time is up ends here, so that nobody waits for a worker."""
    if not user.is_suspended:
        return
    if user.suspended_until and user.suspended_until <= timezone.now():
        end_served_suspensions(User.objects.filter(pk=user.pk))
        user.refresh_from_db()
    if user.is_suspended:
        reason = user.suspension_reason or NO_REASON
        raise _refusal("suspended", "This account is suspended", reason, user.suspended_until)


def end_served_suspensions(users: QuerySet[User]) -> None:
    served = users.filter(suspended_until__lte=timezone.now(), deleting_since=None)
    served.update(is_active=True, suspended_until=None, suspension_reason="")


def check_not_muted(user: User) -> None:
    if user.owner:  # A bot must not speak for someone who is muted.
        check_not_muted(user.owner)
    if user.is_muted:
        raise _refusal("muted", "You are muted", user.mute_reason, user.muted_until)


def check_name_unlocked(user: User) -> None:
    if user.name_lock_reason:
        raise Refusal("forbidden", f"Staff have locked your name. Reason: {user.name_lock_reason}")


def inherit_mute(guest: User, into: User) -> None:
    """Logging in is no way out of a mute. Of two, the one that ends later holds."""
    guest.refresh_from_db(fields=MUTE_FIELDS)
    into.refresh_from_db(fields=MUTE_FIELDS)
    if guest.is_muted and not (into.is_muted and ends_last(into.muted_until, guest.muted_until)):
        into.mute_reason, into.muted_until = guest.mute_reason, guest.muted_until
        into.save(update_fields=MUTE_FIELDS)


def ends_last(end: datetime | None, other: datetime | None) -> bool:
    return end is None or (other is not None and end >= other)


def for_how_long(until: datetime | None) -> str:
    return f"until {until:%Y-%m-%d %H:%M} UTC" if until else "for good"


def _refusal(code: str, state: str, reason: str, until: datetime | None) -> Refusal:
    refusal = Refusal(code, f"{state} {for_how_long(until)}. Reason: {reason}")
    refusal.extra = {"reason": mask_rude_name(reason), "until": until}
    return refusal
