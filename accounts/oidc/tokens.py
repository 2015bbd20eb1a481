"""Verifies an identity token. Whether it was used before is for the caller to check."""

import hashlib
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from accounts.oidc.keys import key_ring
from config.lib.refusals import Refusal

# Only those with a public key: a key that is published cannot be a shared secret.
ALGORITHMS = [
    *(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    "EdDSA",
]
CLOCKS_DIFFER_BY_SECONDS = 60
OTHER_SPELLINGS = {"https://accounts.google.com": ["accounts.google.com"]}
UNREADABLE = (KeyError, ValueError, TypeError, OverflowError, RecursionError)


class IdToken(NamedTuple):
    provider: str
    issuer: str
    subject: str
    client_id: str
    issued_at: datetime
    expires_at: datetime
    digest: str
    # The authorization code that came with it, if any, and the address that it was asked with.
    code: str = ""
    redirect_uri: str = ""


def bad_token() -> Refusal:
    return Refusal(
        "bad_credentials", "The identity token is wrong, used or expired. Get a new one."
    )


def verify(provider: str, id_token: str, nonce: str) -> IdToken:
    """The provider must be one of the settings'."""
    issuer = settings.SIGN_IN_PROVIDERS[provider]["issuer"]
    client_ids = settings.SIGN_IN_PROVIDERS[provider]["client_ids"]
    try:
        claims = signed_claims(provider, id_token, require=["sub", "iat", "exp", "nonce"])
        token = IdToken(
            provider,
            issuer,
            claims["sub"],
            _client_of(claims),
            datetime.fromtimestamp(int(claims["iat"]), UTC),
            datetime.fromtimestamp(int(claims["exp"]), UTC),
            # A signature can be rewritten and stay valid, so only what it signs names the token.
            _sha256(id_token.rpartition(".")[0]),
        )
    except UNREADABLE:
        raise bad_token() from None
    if not (
        claims["nonce"] == _sha256(nonce)
        and token.client_id in client_ids
        and token.expires_at > timezone.now()  # The leeway is only for `iat` and `nbf`.
        and 0 < len(token.subject) <= 255
        and token.subject.isprintable()
    ):
        raise bad_token()
    return token


def signed_claims(provider: str, id_token: str, require: list[str]) -> dict[str, Any]:
    import jwt

    issuer = settings.SIGN_IN_PROVIDERS[provider]["issuer"]
    try:
        key = key_ring(issuer).key(jwt.get_unverified_header(id_token).get("kid"))
        if key is None:
            raise bad_token()
        return jwt.decode(
            id_token,
            key,
            algorithms=[key.algorithm_name] if key.algorithm_name in ALGORITHMS else [],
            audience=settings.SIGN_IN_PROVIDERS[provider]["client_ids"],
            issuer=[issuer, *OTHER_SPELLINGS.get(issuer, [])],
            leeway=CLOCKS_DIFFER_BY_SECONDS,
            options={"require": require},
        )
    except jwt.PyJWTError:
        raise bad_token() from None


def _client_of(claims: dict[str, Any]) -> Any:
    """With one audience, `azp` may be another client: Google puts the Android app there."""
    audiences = [claims["aud"]] if isinstance(claims["aud"], str) else claims["aud"]
    return audiences[0] if len(audiences) == 1 else claims.get("azp")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
