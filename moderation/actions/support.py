"""Helping someone who has asked."""

from datetime import datetime

from django.db import transaction
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.actions import transfers
from accounts.models import User
from config.lib.refusals import Refusal
from games.models import NoticeType
from games.notify import notices
from moderation.actions.decisions import Decision
from moderation.models import Action


@transaction.atomic
def give_sign_in_code(user: User, decision: Decision) -> tuple[str, datetime]:
    """Return the code and its end. The user is told, in case it was someone else who asked."""
    user = decision.lock(user)
    if user.is_staff or user.is_superuser:
        raise Refusal("forbidden", "A member of staff gets no sign-in code.")
    if user.is_suspended:
        raise Refusal("forbidden", "That user is suspended, and could not sign in.")
    decision.tell(user.pk, "Staff have given out a code that signs in to your account.")
    decision.record(Action.Kind.SIGN_IN_CODE, user)
    return transfers.create_for(user)


@transaction.atomic
def send_notice(user: User, decision: Decision) -> None:
    """The decision's reason is the whole text."""
    user = decision.lock(user)
    notices.tell(user.pk, NoticeType.STAFF, decision.reason)
    decision.record(Action.Kind.NOTICE, user)


@transaction.atomic
def reset_second_factor(user: User, decision: Decision) -> None:
    """It ends their sessions in the admin. They set a new one up at their next login."""
    user = decision.lock(user)
    if not TOTPDevice.objects.filter(user=user).delete()[0]:
        raise Refusal("not_found", "That user has no second factor.")
    decision.record(Action.Kind.RESET_SECOND_FACTOR, user)
