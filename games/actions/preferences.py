from typing import Any

from django.db import transaction

from accounts.actions.confirmation import ask_to_confirm
from accounts.actions.mail import check_mail_is_on
from accounts.actions.users import lock_user
from accounts.models import User
from config.lib.refusals import invalid
from games.clock.stored import quiet_hours_of
from games.models import Preferences
from games.notify import outbox


@transaction.atomic
def change_preferences(user: User, changes: dict[str, Any]) -> Preferences:
    """Running turns are left alone, so that no change can lengthen one."""
    user = lock_user(user)
    before = Preferences.of(user.pk)
    if not changes:
        return before  # A stored row would count as the account's own choice in `hand_over`.
    if changes.get("turn_mail"):
        check_mail_is_on("`turn_mail` cannot be turned on")
        if not user.email:
            raise invalid("/turn_mail", "Give an address first, with PUT /me/email.", "no_address")
        if not before.turn_mail:
            ask_to_confirm(user)
    preferences, _ = Preferences.objects.update_or_create(user=user, defaults=changes)
    if quiet_hours_of(preferences) != quiet_hours_of(before):
        outbox.reconsider(user)
    return preferences


def hand_over(guest: User, into: User) -> None:
    """An account that has chosen its own preferences keeps them."""
    if not Preferences.objects.filter(user=into).exists():
        Preferences.objects.filter(user=guest).update(user=into)
