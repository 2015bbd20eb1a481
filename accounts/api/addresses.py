from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import confirmation
from accounts.actions.addresses import change_address
from accounts.api.authentication import current_user
from accounts.api.idempotency import SecretKeyView
from accounts.api.proof import PROOF_EXAMPLE, ProofRequest, ProofSchema, delete_problems, proof_in
from accounts.api.serializers import USER_EXAMPLE, EmailField, UserSerializer, present_user
from accounts.models import Receipt
from config.lib.http.examples import answers, asks
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import CharField, RequestSerializer, read_body
from config.lib.http.throttles import throttle
from config.lib.http.views import PublicView


class ConfirmEmailRequest(RequestSerializer):
    key = CharField(max_length=256, help_text="From the mail.")


class EmailRequest(ProofRequest):
    email = EmailField()


class EmailView(SecretKeyView):
    schema = ProofSchema()
    pools = {"PUT": Pool.PROOFS, "DELETE": Pool.PROOFS}
    throttle_classes = (throttle("logins"), throttle("mail_requests"))

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        return Response(present_user(current_user(request)))

    @extend_schema(
        operation_id="setEmail",
        tags=["me"],
        request=EmailRequest,
        responses={200: UserSerializer, **problems("bad_credentials")},
        examples=[asks({"email": "ada@example.com", **PROOF_EXAMPLE}), answers(USER_EXAMPLE)],
    )
    def put(self, request: Request) -> Response:
        """Set the address. Unless it is confirmed already, it is mailed a key.

        The old address is mailed a key that undoes the change for 7 days.
        """
        body = read_body(EmailRequest, request)
        return Response(present_user(change_address(proof_in(body, request), body["email"])))

    @extend_schema(
        operation_id="clearEmail",
        tags=["me"],
        responses={200: UserSerializer, **delete_problems()},
        examples=[answers(USER_EXAMPLE | {"email": None})],
    )
    def delete(self, request: Request) -> Response:
        """Remove the address. It is mailed a key that brings it back for 7 days."""
        proof = proof_in(read_body(ProofRequest, request), request)
        return Response(present_user(change_address(proof, "")))


class ConfirmView(PublicView):
    throttle_classes = (throttle("logins"),)

    @extend_schema(
        operation_id="confirmEmail",
        tags=["auth"],
        request=ConfirmEmailRequest,
        responses=UserSerializer,
        examples=[asks({"key": "7b0e…"}), answers(USER_EXAMPLE | {"email_confirmed": True})],
    )
    def post(self, request: Request) -> Response:
        """Confirm an address with the key that it was sent. A key works for 7 days."""
        user = confirmation.confirm(**read_body(ConfirmEmailRequest, request))
        return Response(present_user(user))
