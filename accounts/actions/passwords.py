"""Changing and resetting passwords."""

from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.actions import addresses, receipts, reset_keys
from accounts.actions.devices import cancel_transfers, revoke
from accounts.actions.guesses import forgive_guesses
from accounts.actions.mail import check_mail_is_on, send_later
from accounts.actions.proof import Proof, prove
from accounts.actions.users import lock_row
from accounts.models import Device, Mail, User
from config.lib import rate_limits
from config.lib.mail import mailbox_of
from config.lib.refusals import Refusal, invalid


def change_password(
    device: Device,
    password: str,
    network: str,
    old: str | None = None,
    proof: dict[str, str] | None = None,
) -> None:
    if device.user.is_guest:
        raise Refusal("forbidden", "A guest has no password. Register to set one.")
    _change(prove(device, network, old, proof, password_field="old"), make_password(password))


@transaction.atomic
def _change(proof: Proof, hashed: str) -> None:
    user = proof.lock_user()
    # A provider may give its token to whoever holds the phone, so that makes a new way in.
    since = timezone.now() if proof.token else user.password_since
    _set_password(user, hashed, since, keep=proof.device)


def request_reset(email: str) -> None:
    """Only the worker looks the address up, so the response cannot reveal whether it is known."""
    check_mail_is_on("it cannot reset a password")
    rate_limits.spend("mails", mailbox_of(email))
    with transaction.atomic():
        send_later(Mail.Kind.RESET, email, reset_keys.KEY_LIFE)
        receipts.keep()


def owner_of(key: str) -> User:
    if grant := reset_keys.granted_by(key):
        return grant.user
    raise _dead_key()


def _dead_key() -> Refusal:
    return invalid("/key", "This key is wrong, used or expired. Ask for a new one.", "wrong_key")


def reset_password(key: str, password: str, device: Device | None, network: str) -> None:
    # The key is checked before the slow hashing, and again under the lock.
    grant = reset_keys.granted_by(key)
    if not (grant and _reset(grant.user, key, make_password(password), device)):
        raise _dead_key()
    forgive_guesses(grant.user.get_username(), network)


@transaction.atomic
def _reset(named: User, key: str, hashed: str, device: Device | None) -> bool:
    user = lock_row(named)
    if user is None or not (grant := reset_keys.granted_by(key)):
        return False
    if grant.restores:
        addresses.undo(user, grant.restores)
    own = device if device and device.user_id == user.id else None
    # The password is as old a way in as the address that it came through.
    _set_password(user, hashed, user.email_since, keep=own)
    return True


def _set_password(user: User, hashed: str, since: datetime, keep: Device | None) -> None:
    """Set a locked user's password, and sign the other devices out."""
    user.password, user.password_changed_at, user.password_since = hashed, timezone.now(), since
    user.save(update_fields=["password", "password_changed_at", "password_since"])
    revoke(user.devices.exclude(id=keep.id) if keep else user.devices.all())
    cancel_transfers(user)
    receipts.keep()


class SignOutOnChange:
    """Django tells its validators when `changepassword` or the admin has stored a password."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return "A new password signs you out of every app."

    @transaction.atomic
    def password_changed(self, password: str, user: User) -> None:
        if stored := lock_row(user):
            _set_password(stored, stored.password, timezone.now(), keep=None)
