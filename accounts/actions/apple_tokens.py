"""Keeps Apple's refresh token for an identity, and has it revoked when the identity goes.

Only workers call Apple, so neither signing in nor deleting an account waits for it.
"""

import logging
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.actions.errands import Kind
from accounts.models import AppleCode, Errand, Identity, Revocation
from accounts.oidc import apple, calls
from accounts.oidc.tokens import IdToken
from config.lib.claims import Backoff
from config.lib.outgoing import NoAnswer

logger = logging.getLogger(__name__)

CODE_LIFE = timedelta(minutes=5)  # Apple's own limit.
CODE_BACKOFF = Backoff(timedelta(seconds=10), longest=timedelta(seconds=10))
REVOCATION_LIFE = timedelta(days=30)
REVOCATION_BACKOFF = Backoff(timedelta(seconds=30), longest=timedelta(minutes=30))


def keep_code(token: IdToken) -> None:
    """Call this in the transaction that signs the user in."""
    if token.code and token.provider == apple.PROVIDER and apple.can_revoke():
        AppleCode.objects.create(
            code=token.code,
            issuer=token.issuer,
            client_id=token.client_id,
            redirect_uri=token.redirect_uri,
            expires_at=timezone.now() + CODE_LIFE,
        )


def remove_identities(identities: QuerySet[Identity]) -> None:
    """Call this in a transaction."""
    for identity in identities.select_for_update():
        if identity.refresh_token:
            _revoke_later(identity.refresh_token, identity.client_id)
        identity.delete()


def exchange(code: AppleCode) -> bool:
    try:
        subject, refresh_token = apple.exchange(code.code, code.client_id, code.redirect_uri)
    except NoAnswer as error:
        logger.warning("Apple gave no refresh token: %s", error)
        return isinstance(error, calls.ProviderRefused)
    identity = Identity.objects.filter(issuer=code.issuer, subject=subject)
    if not identity.update(refresh_token=refresh_token, client_id=code.client_id):
        _revoke_later(refresh_token, code.client_id)  # The identity went while the code waited.
    return True


def _revoke_later(refresh_token: str, client_id: str) -> None:
    expires_at = timezone.now() + REVOCATION_LIFE
    Revocation.objects.create(
        refresh_token=refresh_token, client_id=client_id, expires_at=expires_at
    )


def revoke(revocation: Revocation) -> bool:
    try:
        apple.revoke(revocation.refresh_token, revocation.client_id)
    except NoAnswer as error:
        logger.warning("Apple has not revoked a token, and will be asked again: %s", error)
        return False
    return True


ERRANDS: dict[type[Errand], Kind] = {
    AppleCode: Kind(exchange, CODE_BACKOFF, apple.can_revoke),
    Revocation: Kind(revoke, REVOCATION_BACKOFF, apple.can_revoke),
}
