"""Checking, changing and resetting passwords."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.actions import addresses, reset_keys
from accounts.actions.devices import note_password_given, revoke
from accounts.actions.users import lock_row
from accounts.models import Device, User
from config.lib import rate_limits
from config.lib.queues import enqueue
from config.lib.refusals import Refusal, invalid


def count_guess(username: str, network: str) -> None:
    """Count a guess against both the caller's network and the username.

    The network's limit is lower, so one attacker locks out only their own network, and it takes
    many networks to lock out the account's owner.
    """
    rate_limits.spend("wrong_passwords", f"{username} {network}")
    rate_limits.spend("password_guesses", username)


def forgive_guesses(username: str, network: str) -> None:
    rate_limits.forgive("wrong_passwords", f"{username} {network}")
    rate_limits.forgive("password_guesses", username)


def password_matches(username: str, user: User | None, password: str, network: str) -> bool:
    """Check a password under the rate limits. An unknown username takes as long as a known one."""
    # The guess is counted before it is checked, or concurrent guesses would all pass the limit.
    count_guess(username, network)
    if user is None:
        make_password(password)
        return False
    if not user.check_password(password):
        return False
    forgive_guesses(username, network)
    return True


def change_password(device: Device, old: str, password: str, network: str) -> None:
    user = device.user
    if user.username is None:
        raise Refusal("forbidden", "A guest has no password. Register to set one.")
    old_matches = password_matches(user.username, user, old, network)
    if not (old_matches and _change(device, make_password(password))):
        raise Refusal("bad_credentials", "old: This is not the current password.")


@transaction.atomic
def _change(device: Device, hashed: str) -> bool:
    """Return False if someone else set a password first."""
    user = lock_row(device.user)
    if user is None or user.password != device.user.password:
        return False
    _set_password(user, hashed, device)
    change = addresses.standing_change(user)
    if change and change.device_id != device.id:
        addresses.restore(user, change)
    return True


def request_reset(email: str) -> None:
    """Only the worker looks the address up, so the response cannot reveal whether it is known."""
    rate_limits.spend("mails", email.lower())
    if not enqueue("accounts.send_reset_mail", email, queue="mail"):
        raise Refusal("unavailable", "Mail cannot be sent just now. Try again.", retry_after=5)


def reset_password(key: str, password: str, device: Device | None, network: str) -> None:
    user = reset_keys.user_named_in(key)
    # The key is checked before the slow hashing, and again under the lock.
    key_is_valid = user is not None and reset_keys.sent_to(key, user)
    if not (user and key_is_valid and _reset(user, key, make_password(password), device)):
        raise invalid("/key", "This key is wrong, used or expired. Ask for a new one.")
    forgive_guesses(user.get_username(), network)


@transaction.atomic
def _reset(named: User, key: str, hashed: str, device: Device | None) -> bool:
    user = lock_row(named)
    if user is None or not (address := reset_keys.sent_to(key, user)):
        return False
    _set_password(user, hashed, device if device and device.user_id == user.id else None)
    change = addresses.standing_change(user)
    if change and change.settled == address:
        addresses.restore(user, change)
    return True


def _set_password(user: User, hashed: str, keep: Device | None) -> None:
    """Set a locked user's password, and sign the other devices out."""
    user.password, user.password_changed_at = hashed, timezone.now()
    user.save(update_fields=["password", "password_changed_at"])
    revoke(user.devices.exclude(id=keep.id) if keep else user.devices.all())
    if keep:
        note_password_given(keep)
