"""What only Apple has: tokens to revoke when an account is deleted, and events about its users."""

import json
import time
from datetime import UTC, datetime
from typing import NamedTuple

from django.conf import settings

from accounts.oidc import calls, tokens
from config.lib.outgoing import NoAnswer
from config.lib.refusals import Refusal

PROVIDER = "apple"
SECRET_SECONDS = 300


class Event(NamedTuple):
    type: str
    issuer: str
    subject: str
    at: datetime


def read_event(payload: str) -> Event:
    if PROVIDER not in settings.SIGN_IN_PROVIDERS:
        raise Refusal("not_found", "This server has no Sign in with Apple.")
    try:
        claims = tokens.signed_claims(PROVIDER, payload, require=["iat", "events"])
        # Apple documents an object here, and has sent it as text.
        event = json.loads(text) if isinstance(text := claims["events"], str) else text
        at = datetime.fromtimestamp(claims["iat"], UTC)
        return Event(event["type"], claims["iss"], event["sub"], at)
    except tokens.UNREADABLE:
        raise tokens.bad_token() from None


def can_revoke() -> bool:
    return bool(settings.APPLE_KEY) and PROVIDER in settings.SIGN_IN_PROVIDERS


def exchange(code: str, client_id: str, redirect_uri: str) -> tuple[str, str]:
    """Trade an authorization code for its subject and a refresh token."""
    import jwt

    form = {"grant_type": "authorization_code", "code": code}
    if redirect_uri:
        form["redirect_uri"] = redirect_uri
    answer = _post("token_endpoint", client_id, form)
    try:
        # This token came straight from Apple, so its signature would add nothing.
        claims = jwt.decode(answer["id_token"], options={"verify_signature": False})
        return claims["sub"], answer["refresh_token"]
    except (KeyError, jwt.PyJWTError):
        raise NoAnswer("Its answer lacks a token.") from None


def revoke(refresh_token: str, client_id: str) -> None:
    form = {"token": refresh_token, "token_type_hint": "refresh_token"}
    _post("revocation_endpoint", client_id, form)


def _post(endpoint: str, client_id: str, form: dict[str, str]) -> dict[str, str]:
    import jwt

    key, issuer = settings.APPLE_KEY, settings.SIGN_IN_PROVIDERS[PROVIDER]["issuer"]
    assert key is not None
    now = int(time.time())
    claims = {
        "iss": key["team_id"],
        "sub": client_id,
        "aud": issuer,
        "iat": now,
        "exp": now + SECRET_SECONDS,
    }
    secret = jwt.encode(claims, key["private_key"], "ES256", {"kid": key["key_id"]})
    return calls.call(issuer, endpoint, {"client_id": client_id, "client_secret": secret, **form})
