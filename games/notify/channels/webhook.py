"""Events for the operator's URL, by Standard Webhooks 1.0. Each is sent at least once."""

import logging
import unicodedata
from datetime import timedelta
from functools import partial
from typing import Any

import orjson
import regex
from django.conf import settings
from django.utils import timezone

from config.lib import outgoing
from config.lib.claims import Backoff, try_due
from games.models import Game, Webhook
from games.notify import lanes
from games.notify.channels.base import TIMEOUT_SECONDS

logger = logging.getLogger(__name__)

LIFE = timedelta(days=1)
BACKOFF = Backoff(timedelta(seconds=15), jitter=0.25)
# Slack and Discord find mentions, links and markup in nearly all of ASCII's punctuation.
_ACTIVE = regex.compile(r"(?:[[\x00-\x7f。]--[A-Za-z0-9',\-]])+", regex.V1)


def is_wanted(type: str) -> bool:
    return settings.WEBHOOK is not None and type in settings.WEBHOOK["events"]


def record(type: str, data: dict[str, Any], text: str) -> None:
    """Call this in the event's transaction. Put every name in `text` through `plain`."""
    if is_wanted(type):
        now = timezone.now()
        event = {"type": type, "timestamp": now, "data": data, "text": text}
        body = orjson.dumps(event, option=orjson.OPT_OMIT_MICROSECONDS | orjson.OPT_UTC_Z)
        Webhook.objects.create(body=body.decode(), expires_at=now + LIFE)


def plain(name: str) -> str:
    return _ACTIVE.sub(" ", unicodedata.normalize("NFKC", name)).strip() or "Someone"


def record_finish(game: Game, **kwargs: Any) -> None:
    if not settings.WEBHOOK:
        return
    seats = [
        {"user": seat.user_id, "name": seat.name, "bot": seat.shown_bot, "place": seat.place}
        for seat in game.seated
    ]
    data: dict[str, Any] = {"id": game.pk, "rule_set": game.rule_set, "name": game.name or None}
    data |= {"rated": game.rated, "void": game.void, "seats": seats}
    first, *_, last = (
        plain(it.labelled_name) for it in sorted(game.seated, key=lambda it: it.place or 0)
    )
    table = f"The game {plain(game.name)}" if game.name else f"A {game.rule_set} game"
    result = "ended and does not count" if game.void else f"was won by {first}, and {last} lost"
    record("game.finished", data, f"{table} {result}.")
    if game.public:
        record("public_game.finished", data, f"{table} {result}.")


def sweep() -> None:
    if settings.WEBHOOK:
        lanes.wake_a_worker("games.send_webhooks")


def send_due() -> None:
    lanes.work_in("webhook", partial(try_due, Webhook.objects.all(), _send, BACKOFF, batch=1))


def forget_expired() -> None:
    if dropped := Webhook.objects.filter(expires_at__lte=timezone.now()).delete()[0]:
        logger.error("%d events were not taken by the webhook in a day, and are dropped.", dropped)


def _send(event: Webhook) -> None:
    from standardwebhooks import Webhook as Signer

    now, message_id = timezone.now(), f"msg_{event.pk.hex}"
    if not settings.WEBHOOK or event.expires_at <= now:
        return
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(settings.WEBHOOK["secret"]).sign(message_id, now, event.body),
    }
    lanes.release_connection()
    try:
        answer = outgoing.request(
            "POST",
            settings.WEBHOOK["url"],
            seconds=TIMEOUT_SECONDS,
            data=event.body.encode(),
            headers=headers,
        )
    except outgoing.NoAnswer as error:
        logger.warning("The webhook did not answer, and will be tried again: %s", error)
        return
    row = Webhook.objects.filter(pk=event.pk)
    if 200 <= answer.status < 300:
        row.delete()
    else:
        logger.warning("The webhook said %d, and will be tried again.", answer.status)
        row.update(due_at=max(event.due_at, now + outgoing.wait_asked_in(answer.headers)))
