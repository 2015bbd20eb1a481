"""Views whose calls take an `Idempotency-Key`. Their actions call `receipts.keep`."""

import hashlib
import hmac
from contextlib import suppress
from datetime import timedelta
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import receipts
from accounts.api.authentication import token_of
from accounts.models import Receipt
from config.lib.http.json import loads
from config.lib.http.views import BaseView
from config.lib.refusals import Refusal, invalid

MAX_KEY_LENGTH = 255


class RepeatableView(BaseView):
    """A key belongs to one user and one address."""

    keyed_methods: tuple[str, ...] = ("POST", "PUT", "DELETE")
    min_key_length = 1
    key_life = timedelta(days=30)

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        return Response(status=204)

    def owner_of_key(self, request: Request) -> str:
        return str(request.user.pk)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        finally:
            receipts.pending.set(None)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self._expect_receipt(request)
        if self._stored_receipt():
            raise receipts.key_reused()

    def handle_exception(self, exc: Exception) -> Response:
        """A retry is always refused, as is a copy that races the first. Both end up here."""
        try:
            if isinstance(exc, AuthenticationFailed):  # The first may have revoked the token.
                self._expect_receipt(self.request)
            if isinstance(exc, Refusal | AuthenticationFailed) and (
                receipt := self._stored_receipt()
            ):
                if receipt.fingerprint not in (_fingerprint(self.request), ""):
                    raise receipts.key_reused()
                return self.answer_again(self.request, receipt)
        except Exception as error:
            exc = error
        return super().handle_exception(exc)

    def _expect_receipt(self, request: Request) -> None:
        key = key_of(request)
        if not key or request.method not in self.keyed_methods:
            return
        shortest, longest = self.min_key_length, MAX_KEY_LENGTH
        if not (shortest <= len(key) <= longest and key.isascii() and key.isprintable()):
            detail = f"Must be {shortest} to {longest} printable ASCII characters, such as a UUID."
            raise invalid("/Idempotency-Key", detail)
        named = f"{self.owner_of_key(request)} {request.method} {request.path_info} {key}"
        receipt = Receipt(
            id=hashlib.sha256(named.encode()).hexdigest(),
            fingerprint=_fingerprint(request),
            expires_at=timezone.now() + self.key_life,
        )
        receipts.pending.set((key, receipt))

    def _stored_receipt(self) -> Receipt | None:
        if (request := receipts.pending.get()) is None:
            return None
        receipt = Receipt.objects.filter(id=request[1].id).first()
        if receipt and receipt.expires_at <= timezone.now():
            Receipt.objects.filter(id=receipt.id, salt=receipt.salt).delete()
            return None
        return receipt


class SecretKeyView(RepeatableView):
    """For the calls that give, revoke or guard a token.

    There may be no user, or none any more, so the key belongs to the token that was sent, if any.
    It can fetch a token, so it is long and soon expires.
    """

    min_key_length = 32
    key_life = timedelta(minutes=10)

    def owner_of_key(self, request: Request) -> str:
        return token_of(request)


def key_of(request: Request) -> str:
    return request.headers.get("Idempotency-Key", "").strip()


def _fingerprint(request: Request) -> str:
    """It is signed with the key, as a body may hold a password."""
    body = request.body
    with suppress(Refusal):  # A record is read in its own way.
        # Some clients write an object's fields in another order each time.
        given = {name: it for name, it in loads(body).items() if it not in (None, "", [], {})}
        body = orjson.dumps(given, option=orjson.OPT_SORT_KEYS)
    return hmac.new(key_of(request).encode(), body, "sha256").hexdigest()
