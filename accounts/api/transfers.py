from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import transfers
from accounts.actions.receipts import secret_of
from accounts.api.authentication import optional_guest
from accounts.api.idempotency import SecretKeyView, key_of
from accounts.api.proof import PROOF_EXAMPLE, ProofRequest, proof_in
from accounts.api.serializers import USER_EXAMPLE
from accounts.api.sessions import (
    LenientView,
    SessionSerializer,
    SignInView,
    session_examples,
    user_agent_of,
)
from accounts.models import Receipt
from config.lib.http.examples import answers, asks
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import CharField, RequestSerializer, read_body
from config.lib.http.throttles import throttle

_CODE = "K7MQ2XWD9R"


class TransferSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Show it as text or as a QR code. It works once.")
    expires_at = serializers.DateTimeField()


class RedeemRequest(RequestSerializer):
    code = CharField(max_length=64, help_text="Case, spaces and hyphens do not matter.")


class TransferView(SecretKeyView):
    pools = {"POST": Pool.PROOFS}
    throttle_classes = (throttle("logins"), throttle("transfers"))

    @extend_schema(
        operation_id="createTransfer",
        tags=["auth"],
        request=ProofRequest,
        responses={201: TransferSerializer, **problems("bad_credentials")},
        examples=[
            asks(PROOF_EXAMPLE),
            answers({"code": _CODE, "expires_at": "2027-01-05T09:40:00Z"}),
        ],
    )
    def post(self, request: Request) -> Response:
        """Get a code that signs another device in, for ten minutes.

        It dies when this device is signed out, or the password is changed.
        """
        code, expires_at = transfers.create(proof_in(read_body(ProofRequest, request), request))
        return _answer(code, expires_at)

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        code = transfers.code_from(secret_of(key_of(request), receipt))
        return _answer(code, datetime.fromisoformat(receipt.subject))


def _answer(code: str, expires_at: datetime) -> Response:
    body = {"code": code, "expires_at": expires_at}
    return Response(body, 201, headers={"Cache-Control": "no-store"})


class RedeemView(SignInView, LenientView):
    pools = {"POST": Pool.PASSWORDS}  # Merging a guest is slow.

    @extend_schema(
        operation_id="redeemTransfer",
        tags=["auth"],
        request=RedeemRequest,
        responses={200: SessionSerializer, **problems("bad_credentials")},
        examples=session_examples({"code": _CODE}, USER_EXAMPLE),
    )
    def post(self, request: Request) -> Response:
        """Sign this device in with another's code. Like a login, it brings a guest along."""
        code = read_body(RedeemRequest, request)["code"]
        session = transfers.redeem(code, optional_guest(request), user_agent_of(request))
        return self.answer(session)
