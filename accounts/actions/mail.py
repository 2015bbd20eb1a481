"""A mail is stored in the transaction that causes it, and the sweep sends it."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import Mail, User
from config.lib.refusals import Refusal


def check_mail_is_on(consequence: str) -> None:
    if not settings.MAIL_IS_ON:
        detail = f"This server sends no mail, so {consequence}. Its operator can turn mail on."
        raise Refusal("forbidden", detail)


def send_later(kind: Mail.Kind, address: str, life: timedelta, user: User | None = None) -> None:
    """It is tried until it is taken, or `life` has passed."""
    if settings.MAIL_IS_ON:
        Mail.objects.create(kind=kind, address=address, user=user, expires_at=timezone.now() + life)
