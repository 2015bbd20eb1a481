"""What every way of signing in reads and answers."""

from typing import Any

from drf_spectacular.utils import OpenApiExample
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions.receipts import secret_of
from accounts.actions.restrictions import check_not_suspended
from accounts.actions.sign_in import Session
from accounts.api.authentication import LenientAuthentication, token_of
from accounts.api.idempotency import SecretKeyView, key_of
from accounts.api.serializers import UserSerializer, present_user
from accounts.models import Receipt
from accounts.queries import device_for
from config.lib.http.examples import answers, asks
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from config.lib.refusals import RUDE_NAME, Refusal


class SessionSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Send it as `Authorization: Bearer TOKEN`.")
    user = UserSerializer()


def session_examples(body: dict[str, str], user: dict[str, Any]) -> list[OpenApiExample]:
    return [asks(body), answers({"token": "5f0c…", "user": user})]


class LenientView(BaseView):
    """A way back in. It needs no token, and ignores one that no longer works."""

    authentication_classes = (LenientAuthentication,)
    permission_classes = (AllowAny,)
    throttle_classes = (throttle("logins"),)


class SignInView(SecretKeyView):
    status = 200

    def answer(self, session: Session) -> Response:
        body = {"token": session.token, "user": present_user(session.user)}
        return Response(body, self.status, headers={"Cache-Control": "no-store"})

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        # Registering as a guest and linking a provider keep the token that was sent.
        for token in secret_of(key_of(request), receipt), token_of(request):
            if (device := device_for(token)) and str(device.id) == receipt.subject:
                check_not_suspended(device.user)
                return self.answer(Session(token, device.user))
        raise Refusal("key_reused", "This Idempotency-Key's device is signed out. Use a new one.")


def user_agent_of(request: Request) -> str:
    # WSGI gives a header's bytes as Latin-1, and phones send UTF-8.
    sent = request.META.get("HTTP_USER_AGENT", "").encode("latin-1").decode(errors="replace")
    printable = "".join(filter(str.isprintable, sent))
    return RUDE_NAME.sub("Palace", printable)[:200]
