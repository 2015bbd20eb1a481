"""Proof that the caller owns the account, and has not just borrowed its phone.

Checking is slow, so `prove` runs outside a transaction. The action then calls `Proof.lock_user`
in its own, so that a refused action leaves the identity token unused.
"""

from datetime import timedelta
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.actions.guesses import password_matches
from accounts.actions.users import lock_caller
from accounts.models import Device, UsedToken, User
from accounts.oidc import tokens
from accounts.oidc.tokens import IdToken
from config.lib.refusals import Refusal, invalid

FRESH_FOR = timedelta(minutes=10)
# A token may expire between its check and its use, so it is remembered for a while longer.
REMEMBERED_FOR = timedelta(hours=1)


class Proof(NamedTuple):
    device: Device
    token: IdToken | None = None

    def lock_user(self, *, even_suspended: bool = False) -> User:
        """Lock the user, and refuse if what was proved no longer holds."""
        user, checked = lock_caller(self.device, even_suspended=even_suspended), self.device.user
        if (user.username, user.password) != (checked.username, checked.password):
            raise Refusal("bad_credentials", "The account's password has just changed.")
        if token := self.token:
            if not user.identities.filter(issuer=token.issuer, subject=token.subject).exists():
                raise tokens.bad_token()
            use_up(token)
        return user


def prove(
    device: Device,
    network: str,
    password: str | None = None,
    proof: dict[str, str] | None = None,
    *,
    password_field: str = "password",
) -> Proof:
    user = device.user
    if user.username is None:
        return Proof(device)
    if proof:
        token = tokens.verify(**proof)
        if timezone.now() - token.issued_at > FRESH_FOR:
            raise tokens.bad_token()
        return Proof(device, token)
    if not password:
        if user.has_usable_password():
            raise invalid(
                f"/{password_field}", "This needs the current password, or `proof`.", "required"
            )
        raise invalid(
            "/proof", "This needs a fresh identity token, as there is no password.", "required"
        )
    if not password_matches(user.username, user, password, network):
        raise Refusal("bad_credentials", f"{password_field}: This is not the current password.")
    return Proof(device)


def use_up(token: IdToken) -> None:
    try:
        with transaction.atomic():
            expires_at = token.expires_at + REMEMBERED_FOR
            UsedToken.objects.create(digest=token.digest, expires_at=expires_at)
    except IntegrityError:
        raise tokens.bad_token() from None
