"""Requests to a provider, each bounded in time and size."""

import json
import time
from typing import Any

from config.lib import outgoing
from config.lib.outgoing import NoAnswer

TIMEOUT_SECONDS = 3

# Apple documents these paths. Its discovery document has at times been a redirect, and has named
# an issuer that its tokens did not, so it is not asked.
KNOWN_PATHS = {
    "https://appleid.apple.com": {
        "jwks_uri": "/auth/keys",
        "token_endpoint": "/auth/token",
        "revocation_endpoint": "/auth/revoke",
    }
}


class ProviderRefused(NoAnswer):
    """The provider understood, and said no."""


def call(issuer: str, endpoint: str, form: dict[str, str] | None = None) -> dict[str, Any]:
    """GET an endpoint, named as in a discovery document, or POST a form to it."""
    deadline = time.monotonic() + TIMEOUT_SECONDS

    def fetch(url: str, form: dict[str, str] | None = None) -> dict[str, Any]:
        method, seconds = "POST" if form else "GET", deadline - time.monotonic()
        answer = outgoing.request(method, url, seconds=seconds, data=form)
        return _read(answer.status, answer.body)

    try:
        if issuer in KNOWN_PATHS:
            return fetch(issuer + KNOWN_PATHS[issuer][endpoint], form)
        document = fetch(f"{issuer.rstrip('/')}/.well-known/openid-configuration")
        return fetch(_endpoint(document, issuer, endpoint), form)
    except ValueError:
        raise NoAnswer("Its answer is not JSON.") from None


def _read(status: int, body: bytes) -> dict[str, Any]:
    if status not in (200, 400):
        raise NoAnswer(f"It answered {status}.")
    document = json.loads(body or b"{}")
    if not isinstance(document, dict):
        raise NoAnswer("Its answer is not an object.")
    if status == 400:
        raise ProviderRefused(f"It refused with {document.get('error')!r:.80}.")
    return document


def _endpoint(document: dict[str, Any], issuer: str, name: str) -> str:
    if document.get("issuer") != issuer:
        raise NoAnswer("Its discovery document is another issuer's.")
    url = document.get(name)
    # The settings allow an issuer without TLS only on this machine.
    own_origin = "/".join(issuer.split("/")[:3]) + "/"
    if not isinstance(url, str) or not url.startswith(("https://", own_origin)):
        raise NoAnswer(f"Its discovery document has no secure {name}.")
    return url
