"""Expo's push service. It answers with a ticket for each message, and later with a receipt."""

import logging
from datetime import timedelta
from typing import Any

import orjson
from django.conf import settings
from django.utils import timezone

from accounts.models import Device
from config.lib import outgoing
from config.lib.claims import Backoff, claim
from games.models import ExpoTicket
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

logger = logging.getLogger(__name__)

BATCH = 100
RECEIPT_BATCH = 300
# Expo advises asking after 15 minutes, and keeps a receipt for a day, which 7 attempts cover.
RECEIPT_BACKOFF = Backoff(timedelta(minutes=15), longest=timedelta(hours=8))
RECEIPT_ATTEMPTS = 7


def send(letters: list[Letter]) -> list[Outcome]:
    answer = _call("send", [_message(letter) for letter in letters])
    match answer:
        case {"data": list(tickets)} if len(tickets) == len(letters):
            _keep(letters, tickets)
            return [_outcome(ticket) for ticket in tickets]
        case {"errors": [{"code": "PUSH_TOO_MANY_EXPERIENCE_IDS", "details": dict(projects)}]}:
            return _send_by_project(letters, projects)
        case {"errors": [{"code": code}, *_]}:
            return [Refused(f"Expo says {one_line(code)}")] * len(letters)
        case TryLater():
            return [answer] * len(letters)
    return [TryLater("Expo's answer is of an unknown form.")] * len(letters)


def _message(letter: Letter) -> dict[str, Any]:
    news = letter.news
    return {
        "to": letter.device.push_address,
        "title": news.title,
        "body": news.words.english,
        "data": news.data,
        "badge": letter.badge,
        "sound": "default",
        "priority": "high",
        "ttl": news.seconds_left,
        "collapseId": news.key,
        "tag": news.key,
    }


def _send_by_project(letters: list[Letter], projects: dict[str, list[str]]) -> list[Outcome]:
    """One call may hold only one app's tokens, and only its refusal tells whose they are."""
    outcomes: dict[int, Outcome] = {}
    for tokens in projects.values():
        own = [at for at, letter in enumerate(letters) if letter.device.push_address in tokens]
        if 0 < len(own) < len(letters):
            outcomes.update(zip(own, send([letters[at] for at in own]), strict=True))
    unknown = TryLater("Expo did not say whose token this is.")
    return [outcomes.get(at, unknown) for at in range(len(letters))]


def _outcome(report: dict[str, Any]) -> Outcome:
    """A ticket and a receipt have the same form. Their `message` quotes the token."""
    match report:
        case {"status": "ok"}:
            return None
        case {"details": {"error": "DeviceNotRegistered"}}:
            return DeadAddress()
        case {"details": {"error": "MessageRateExceeded"}}:
            return TryLater("Expo says MessageRateExceeded")
    return Refused(f"Expo says {one_line((report.get('details') or {}).get('error', 'no more'))}")


def _keep(letters: list[Letter], tickets: list[dict[str, Any]]) -> None:
    due_at = timezone.now() + RECEIPT_BACKOFF.first
    ExpoTicket.objects.bulk_create(
        ExpoTicket(
            ticket=ticket["id"], device=device.pk, address=device.push_address, due_at=due_at
        )
        for (_, device, _), ticket in zip(letters, tickets, strict=True)
        if "id" in ticket
    )


def check_receipts() -> bool:
    """Ask about a batch of tickets, and say whether there were any."""
    tickets = claim(ExpoTicket.objects.all(), RECEIPT_BACKOFF, RECEIPT_BATCH)
    if not tickets:
        return False
    lanes.release_connection()
    answer = _call("getReceipts", {"ids": [ticket.ticket for ticket in tickets]})
    receipts = answer.get("data", {}) if isinstance(answer, dict) else {}
    for ticket in tickets:
        match _outcome(receipts.get(ticket.ticket, {"status": "ok"})):
            case DeadAddress():
                dead = Device.objects.filter(pk=ticket.device, push_address=ticket.address)
                dead.forget_push_address()
            case Refused(reason) | TryLater(reason):
                logger.error("A push to device %s did not arrive: %s", ticket.device, reason)
    done = [it.pk for it in tickets if it.ticket in receipts or it.attempts >= RECEIPT_ATTEMPTS]
    ExpoTicket.objects.filter(pk__in=done).delete()
    return True


def _call(name: str, body: Any) -> Any:
    """Expo's JSON, or a `TryLater`."""
    url, token = f"{settings.EXPO_URL}/--/api/v2/push/{name}", settings.EXPO_ACCESS_TOKEN
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        answer = outgoing.request("POST", url, seconds=TIMEOUT_SECONDS, json=body, headers=headers)
        # A wrong access token can be put right while the push is still worth sending.
        if answer.status in (401, 403, 429) or answer.status >= 500:
            return TryLater(f"Expo says {answer.status}", outgoing.wait_asked_in(answer.headers))
        return orjson.loads(answer.body)
    except (outgoing.NoAnswer, orjson.JSONDecodeError) as error:
        return TryLater(f"Expo gave no usable answer: {error}")
