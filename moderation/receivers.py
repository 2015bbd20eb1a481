"""What this app does for the others, which never import it."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.actions import jobs
from accounts.models import Job, Report, User
from accounts.signals import name_proposed
from games.queries.personal_data import LEFT_OUT, SECTIONS, Section
from games.signals import message_proposed
from moderation.models import Action
from moderation.queries.words import current_filter

_OBJECTIONS = {
    "rude": "Must not contain a rude word. If this is a real name, ask the staff to allow it.",
    "reserved": "Must not look like the name of a member of staff or of a bot.",
}


def connect() -> None:
    name_proposed.connect(_judge_name)
    message_proposed.connect(_mask_slurs)
    jobs.add_step(Job.Kind.DELETE, "moderation", _erase_names)
    jobs.add_step(Job.Kind.MERGE, "moderation", _hand_over)
    told = ("at", "kind", "game", "reason", "until", "former_name")
    SECTIONS["staff_actions"] = Section(Action, only=told)
    LEFT_OUT[Action, "staff"] = "It records what staff did to other people."
    LEFT_OUT[TOTPDevice, "user"] = "It is a way in to the admin."


def _judge_name(name: str, bot: bool, **kwargs: Any) -> None:
    if code := current_filter().objection_to(name, bot=bot):
        raise ValidationError(_OBJECTIONS[code], code)


def _mask_slurs(text: str, **kwargs: Any) -> str:
    return current_filter().mask_slurs(text)


def _erase_names(user: User, after: UUID | None, *, in_request: bool) -> None:
    user.staff_actions.update(former_name="")
    user.reports.update(user_name="")
    Report.objects.filter(reporter=user).update(reporter_name="")


def _hand_over(guest: User, after: UUID | None, *, in_request: bool) -> None:
    if guest.merged_into_id:
        guest.staff_actions.update(user=guest.merged_into_id)
