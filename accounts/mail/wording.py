"""Anyone can give any address, so no mail holds a name, or an address but its own."""

from collections.abc import Iterable

from django.conf import settings
from django.core.mail import EmailMessage

from accounts.actions import confirmation as confirming
from accounts.actions import reset_keys
from accounts.models import FormerAddress, User
from config.lib.links import link_to

MAX_ACCOUNTS = 100


def confirmation(user: User) -> EmailMessage:
    return EmailMessage(
        "Confirm your address for Palace",
        f"To confirm this address, {_instruction()}.\n"
        f"It works for {confirming.KEY_LIFE.days} days.\n\n"
        f"{_key_lines(confirming.key_for(user), '/account/confirm')}"
        "If you did not give this address to Palace, ignore this mail.\n",
        to=[user.email],
    )


def reset(recipient: str, accounts: Iterable[User], *, more: bool) -> EmailMessage:
    keys = "".join(_account_lines(user, reset_keys.for_account(user)) for user in accounts)
    if more:
        keys = (
            "This address has too many accounts to list. If yours is not below,\n"
            "paste the next line as the key, and type your username after its colon.\n"
            f"{reset_keys.for_address(recipient)}\n\n{keys}"
        )
    return EmailMessage(
        "Reset your Palace password",
        f"To choose a new password, {_instruction()}.\n"
        f"It works once, for an hour.\n\n{keys}"
        "If you did not ask for this, ignore it: your password stays as it is.\n",
        to=[recipient],
    )


def undo(address: str, formers: list[FormerAddress]) -> EmailMessage:
    keys = "".join(
        f"Until: {former.expires_at:%Y-%m-%d %H:%M} UTC\n"
        + _account_lines(former.user, reset_keys.for_former_address(former))
        for former in formers
    )
    return EmailMessage(
        "Your Palace address was changed",
        "Someone has replaced or removed this address. If that was you, there is nothing to do.\n\n"
        f"If not, {_instruction()} as a key to reset your password.\n"
        "That brings this address back, and signs every other device out.\n\n"
        f"{keys}Afterwards, check which sign-in providers are linked to the account.\n",
        to=[address],
    )


def _instruction() -> str:
    paste = "paste this key into the app"
    return f"open the link, or {paste}" if settings.PUBLIC_URL else paste


def _account_lines(user: User, key: str) -> str:
    return f"Username: {user.username}\n{_key_lines(key, '/account/reset')}"


def _key_lines(key: str, page: str) -> str:
    # A browser does not send what follows `#`, so the key reaches no proxy's log.
    link = f"Link: {link_to(page)}#{key}\n" if settings.PUBLIC_URL else ""
    return f"Key: {key}\n{link}\n"
