"""Web Push (RFC 8030, 8291 and 8292). Only sending and making the key import its libraries."""

import time
from typing import Any
from urllib.parse import urlsplit

import orjson
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache

from accounts.push_addresses import web_push_is_installed
from config.lib import outgoing
from games.models import PushType, WebPushKey
from games.notify import lanes
from games.notify.channels.base import (
    TIMEOUT_SECONDS,
    DeadAddress,
    Letter,
    Outcome,
    Refused,
    TryLater,
    one_line,
)

BATCH = 1
# Apple asks that a token be renewed no more than hourly, and refuses one that lasts over a day.
TOKEN_SECONDS, RENEW_SECONDS = 20 * 3600, 12 * 3600

_tokens = LocMemCache("vapid", {"TIMEOUT": RENEW_SECONDS})


def public_key() -> str | None:
    return _key().public if web_push_is_installed() else None


def send(letters: list[Letter]) -> list[Outcome]:
    from pywebpush import WebPusher

    [letter] = letters
    news, endpoint = letter.news, letter.device.push_address
    pusher = WebPusher({"endpoint": endpoint, "keys": letter.device.push_web})
    body = pusher.encode(orjson.dumps(_message(letter)))["body"]
    headers = {
        "Authorization": _authorization(endpoint),
        "Content-Encoding": "aes128gcm",
        "TTL": str(news.seconds_left),
        "Topic": news.key,
        "Urgency": "high",
    }
    lanes.release_connection()
    try:
        answer = outgoing.request(
            "POST", endpoint, seconds=TIMEOUT_SECONDS, data=body, headers=headers
        )
    except outgoing.NoAnswer as error:
        return [TryLater(f"{urlsplit(endpoint).hostname} did not answer: {error}")]
    return [_outcome(answer, endpoint)]


def _message(letter: Letter) -> dict[str, Any]:
    """Declarative Web Push, which Safari shows by itself, and the service worker elsewhere."""
    news = letter.news
    # An invitation is on the front page, as its table is not yet open to the user.
    opens_game = news.game and news.type != PushType.INVITED
    path = f"/game/{news.data['game']}" if opens_game else "/"
    if not opens_game and news.notice and news.notice.league:
        path = f"/leagues/{news.notice.league}"
    origin = settings.PUBLIC_URL or (letter.device.push_web or {})["origin"]
    notification = {
        "title": news.title,
        "body": news.words.english,
        "navigate": origin + path,
        "lang": "en",
        "tag": news.key,
        "renotify": True,  # Or a new turn would replace the last one's in silence.
        "data": news.data,
    }
    return {"web_push": 8030, "notification": notification, "app_badge": letter.badge}


def _outcome(answer: outgoing.Answer, endpoint: str) -> Outcome:
    if 200 <= answer.status < 300:
        return None
    if answer.status in (404, 410):
        return DeadAddress()
    said = one_line(answer.body.decode(errors="replace"))
    reason = f"{urlsplit(endpoint).hostname} says {answer.status}: {said}"
    # Microsoft says 406 where the others say 429.
    if answer.status in (406, 408, 429) or answer.status >= 500:
        return TryLater(reason, outgoing.wait_asked_in(answer.headers))
    return Refused(reason)


def _authorization(endpoint: str) -> str:
    from py_vapid import Vapid

    key, url = _key(), urlsplit(endpoint)
    audience = f"{url.scheme}://{url.netloc.removesuffix(':443')}"

    def sign() -> str:
        expires = int(time.time()) + TOKEN_SECONDS
        claims = {"aud": audience, "sub": settings.WEB_PUSH_SUBJECT, "exp": expires}
        return str(Vapid.from_pem(key.private.encode()).sign(claims)["Authorization"])

    return str(_tokens.get_or_set(f"{key.public[:16]}:{audience}", sign))


def _key() -> WebPushKey:
    """Whichever process needs it first makes it."""
    if key := WebPushKey.objects.filter(pk=1).first():
        return key
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid, b64urlencode

    new = Vapid()
    new.generate_keys()
    point = new.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    made = {"private": new.private_pem().decode(), "public": b64urlencode(point)}
    return WebPushKey.objects.get_or_create(pk=1, defaults=made)[0]
