"""Sends stored mails. A row is deleted only after sending, so a mail may come twice."""

from datetime import timedelta

from django.conf import settings

from accounts.actions import addresses
from accounts.actions.errands import Kind
from accounts.mail import resets, wording
from accounts.models import Errand, FormerAddress, Mail
from config.lib import rate_limits
from config.lib.claims import Backoff
from config.lib.mail import mailbox_of, try_to_send

BACKOFF = Backoff(timedelta(seconds=15), longest=timedelta(minutes=5))


def _send_resets(mail: Mail) -> bool:
    done = [try_to_send(message) for message in resets.mails_for(mail.address)]
    return all(done)


def _send_confirmation(mail: Mail) -> bool:
    user = mail.user
    if user and user.is_active and (user.email, user.email_confirmed) == (mail.address, False):
        return try_to_send(wording.confirmation(user))
    return True


def _send_undo_keys(mail: Mail) -> bool:
    """One mail serves many accounts, so that a stranger's changes cannot crowd the owner's out."""
    untold = addresses.undoable().filter(address=mail.address, told=False).select_related("user")
    formers = list(untold.order_by("replaced_at")[: wording.MAX_ACCOUNTS])
    if not formers:
        return True
    if rate_limits.wait_after("address_notices", mailbox_of(mail.address)):
        return False
    if done := try_to_send(wording.undo(mail.address, formers)):
        FormerAddress.objects.filter(pk__in=[former.pk for former in formers]).update(told=True)
    return done


_SENDERS = {
    Mail.Kind.RESET.value: _send_resets,
    Mail.Kind.CONFIRM.value: _send_confirmation,
    Mail.Kind.UNDO.value: _send_undo_keys,
}
ERRANDS: dict[type[Errand], Kind] = {
    Mail: Kind(lambda mail: _SENDERS[mail.kind](mail), BACKOFF, lambda: settings.MAIL_IS_ON)
}
