"""What staff can do to a user, and undo."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import names
from accounts.actions import jobs
from accounts.actions.devices import announce_revoked
from accounts.actions.restrictions import MUTE_FIELDS, ends_last, for_how_long
from accounts.models import Job, User
from accounts.queries import bots_of
from config.lib.refusals import Refusal, invalid
from moderation.actions.decisions import Decision
from moderation.models import Action

MAX_DAYS = 3650

_SUSPENSION_FIELDS = ("is_active", "suspension_reason", "suspended_until")


@transaction.atomic
def warn(user: User, decision: Decision) -> None:
    user = decision.lock(user)
    decision.tell(user.pk, "This is a warning from staff.")
    decision.record(Action.Kind.WARN, user)


@transaction.atomic
def mute(user: User, decision: Decision, days: int | None = None) -> None:
    user = decision.lock(user)
    user.mute_reason, user.muted_until = decision.reason, _end_of(days)
    user.save(update_fields=MUTE_FIELDS)
    decision.tell(user.pk, f"Staff have muted you {for_how_long(user.muted_until)}.")
    decision.record(Action.Kind.MUTE, user, until=user.muted_until)


@transaction.atomic
def unmute(user: User, decision: Decision) -> None:
    user = decision.lock(user)
    if not user.is_muted:
        raise Refusal("forbidden", "That user is not muted.")
    user.mute_reason, user.muted_until = "", None
    user.save(update_fields=MUTE_FIELDS)
    decision.tell(user.pk, "You are no longer muted.")
    decision.record(Action.Kind.UNMUTE, user)


@transaction.atomic
def rename(user: User, decision: Decision, name: str = "", *, lock: bool = True) -> None:
    """With no name, they get a generated one. Staff's choice does not go through the filter."""
    name = name or names.generate_name()
    try:
        names.validate_private_name(name)
    except ValidationError as error:
        raise invalid("/name", error.messages[0]) from None
    user = decision.lock(user)
    former, user.name = user.name, name
    user.name_lock_reason = decision.reason if lock else ""
    user.save(update_fields=["name", "name_lock_reason"])
    jobs.start(user, Job.Kind.RENAME)
    then = "It is locked." if lock else "You can choose another."
    decision.tell(user.pk, f"Staff have changed your name to {name}. {then}")
    decision.record(Action.Kind.RENAME, user, former_name=former)


@transaction.atomic
def unlock_name(user: User, decision: Decision) -> None:
    user = decision.lock(user)
    if not user.name_lock_reason:
        raise Refusal("forbidden", "That user's name is not locked.")
    user.name_lock_reason = ""
    user.save(update_fields=["name_lock_reason"])
    decision.tell(user.pk, "You can change your name again.")
    decision.record(Action.Kind.UNLOCK_NAME, user)


@transaction.atomic
def suspend(user: User, decision: Decision, days: int | None = None) -> None:
    """Their streams close and their games are resigned, once this has committed."""
    user = decision.lock(user)
    if user == decision.staff:
        raise Refusal("forbidden", "You cannot suspend yourself.")
    until = _end_of(days)
    # A bot goes with its owner, unless staff have suspended it for longer on its own account.
    bots = [
        bot for bot in _lock_bots(user) if _shares_state(bot, user) or not _outlasts(bot, until)
    ]
    for each in user, *bots:
        each.is_active, each.suspension_reason, each.suspended_until = False, decision.reason, until
        each.save(update_fields=_SUSPENSION_FIELDS)
        announce_revoked(list(each.devices.values_list("id", flat=True)))
        jobs.start(each, Job.Kind.SUSPEND)
    decision.tell(user.pk, f"Staff suspended your account {for_how_long(user.suspended_until)}.")
    decision.record(Action.Kind.SUSPEND, user, until=user.suspended_until)


@transaction.atomic
def lift(user: User, decision: Decision) -> None:
    user = decision.lock(user)
    if not user.is_suspended:
        raise Refusal("forbidden", "That user is not suspended.")
    if user.owner and user.owner.is_suspended:
        raise Refusal("forbidden", "That bot's owner is suspended. Lift that first.")
    for each in user, *(bot for bot in _lock_bots(user) if _shares_state(bot, user)):
        each.is_active, each.suspension_reason, each.suspended_until = True, "", None
        each.save(update_fields=_SUSPENSION_FIELDS)
    decision.tell(user.pk, "Your suspension is lifted.")
    decision.record(Action.Kind.LIFT, user)


def _lock_bots(owner: User) -> list[User]:
    return list(bots_of(owner).select_for_update(no_key=True).order_by("pk"))


def _shares_state(bot: User, owner: User) -> bool:
    return all(getattr(bot, name) == getattr(owner, name) for name in _SUSPENSION_FIELDS)


def _outlasts(bot: User, until: datetime | None) -> bool:
    return bot.is_suspended and ends_last(bot.suspended_until, until)


def _end_of(days: int | None) -> datetime | None:
    if days is None:
        return None
    if not 1 <= days <= MAX_DAYS:
        raise invalid("/days", f"Give 1 to {MAX_DAYS} days, or none to make it for good.")
    return timezone.now().replace(microsecond=0) + timedelta(days=days)
