"""Firebase Cloud Messaging. The library is large and optional, so only sending imports it."""

import json
import threading
from datetime import timedelta
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings

from config.lib.errors import CannotStart
from config.lib.outgoing import wait_asked_in
from games.notify.channels.base import (
    TIMEOUT_SECONDS,
    DeadAddress,
    Letter,
    Outcome,
    Refused,
    TryLater,
    one_line,
)
from games.notify.channels.firebase_message import message_for

BATCH = 1
QUOTA_WAIT = timedelta(minutes=1)  # Firebase counts its quota by the minute.

_lock = threading.Lock()


def check_set_up() -> None:
    """Raise `CannotStart` for what would make every push fail."""
    name, path = "SHITHEAD_FIREBASE_CREDENTIALS", _key_file()
    if find_spec("firebase_admin") is None:
        raise CannotStart(f"{name} is set, but firebase-admin is missing: install the push extra.")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise CannotStart(f"Cannot read {name}, a key file's path: {error.strerror}.") from None
    if not _is_key(content):
        raise CannotStart(f"{name} must name a service account's JSON key, and {path} is not one.")


def send(letters: list[Letter]) -> list[Outcome]:
    from firebase_admin import exceptions, messaging
    from google.auth.exceptions import GoogleAuthError

    [letter] = letters
    with _lock:
        app = _app(_key_file())
    try:
        messaging.send(message_for(letter), app=app)
    except messaging.UnregisteredError:
        return [DeadAddress()]
    except exceptions.FirebaseError as error:
        return [_classify(error)]
    except GoogleAuthError as error:
        return [TryLater(f"Cannot sign in to Google: {one_line(error)}")]
    return [None]


def _is_key(content: bytes) -> bool:
    from google.oauth2.service_account import Credentials

    try:
        key = json.loads(content)
        Credentials.from_service_account_info(key)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError):
        return False
    return key.get("type") == "service_account" and bool(key.get("project_id"))


def _key_file() -> Path:
    return Path(settings.FIREBASE_CREDENTIALS or "").expanduser()


@cache
def _app(key_file: Path) -> Any:
    import firebase_admin
    from firebase_admin import credentials, messaging

    options = {"httpTimeout": TIMEOUT_SECONDS}
    app = firebase_admin.initialize_app(credentials.Certificate(key_file), options, str(key_file))
    # The library would sleep through each Retry-After, and so fill its lane. It has no
    # option for that, and the outbox does the retrying.
    for adapter in messaging._get_messaging_service(app)._client.session.adapters.values():
        adapter.max_retries = adapter.max_retries.new(total=0)
    return app


def _classify(error: Any) -> Outcome:
    from firebase_admin import messaging

    response, reason = error.http_response, f"Firebase says {error.code}: {one_line(error)}"
    if response is None:
        return TryLater(reason)
    status, details = response.status_code, _details(response)
    if status == 429 or status >= 500:
        least = QUOTA_WAIT if status == 429 else timedelta()
        return TryLater(reason, wait_asked_in(response.headers) or least)
    for detail in details:
        # Apple calls a good address bad when the bundle id or the environment is wrong.
        if detail.get("@type", "").endswith(".ApnsError"):
            return Refused(f"{reason} (Apple says {one_line(detail.get('reason'))})")
    # A mismatch may be the address's fault. But a key for the wrong project gives the same error,
    # and would then delete every address.
    if isinstance(error, messaging.SenderIdMismatchError | messaging.ThirdPartyAuthError):
        return Refused(reason)
    if status in (401, 403):
        return TryLater(f"The key is not accepted. {reason}")
    if status == 400 and _blames_the_address(str(error), details):
        return DeadAddress()
    return Refused(reason)


def _details(response: Any) -> list[dict[str, Any]]:
    try:
        return list(response.json()["error"]["details"])
    except (ValueError, KeyError, TypeError):
        return []


def _blames_the_address(message: str, details: list[dict[str, Any]]) -> bool:
    """INVALID_ARGUMENT is Firebase's answer to a bad address, and also to a bad message."""
    if fields := {v.get("field") for d in details for v in d.get("fieldViolations", ())}:
        return fields <= {"message.token", "message.fid"}
    return "not a valid FCM registration token" in message
