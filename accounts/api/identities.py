from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import identities
from accounts.actions.proof import Proof
from accounts.actions.sign_in import Session
from accounts.api.authentication import current_device, current_user, optional_device, token_of
from accounts.api.idempotency import SecretKeyView
from accounts.api.proof import (
    TOKEN_EXAMPLE,
    IdentityToken,
    ProofRequest,
    ProofSchema,
    delete_problems,
    proof_in,
)
from accounts.api.serializers import USER_EXAMPLE
from accounts.api.sessions import (
    LenientView,
    SessionSerializer,
    SignInView,
    session_examples,
    user_agent_of,
)
from accounts.oidc import tokens
from config.lib.http.examples import lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import BooleanField, CharField, read_body
from config.lib.http.throttles import network_of, throttle
from config.lib.http.views import BaseView


class OidcRequest(IdentityToken, ProofRequest):
    """`password` or `proof` is only for linking."""

    authorization_code = CharField(
        required=False,
        allow_blank=True,
        max_length=1024,
        help_text="Apple's. It lets the server revoke Apple's tokens when the account is deleted.",
    )
    redirect_uri = CharField(
        required=False,
        allow_blank=True,
        max_length=1024,
        help_text="The one that the code was asked with, if any.",
    )
    existing_only = BooleanField(
        default=False, help_text="Refuse with `not_found`, instead of making an account."
    )


class IdentitySerializer(serializers.Serializer[Any]):
    provider = serializers.CharField()
    created_at = serializers.DateTimeField()


class OidcView(SignInView, LenientView):
    pools = {"POST": Pool.PROOFS}

    @extend_schema(
        operation_id="signInWithProvider",
        tags=["auth"],
        request=OidcRequest,
        responses={
            200: SessionSerializer,
            **problems(
                "not_authenticated", "bad_credentials", "forbidden", "not_found", "identity_taken"
            ),
        },
        examples=session_examples(
            TOKEN_EXAMPLE,
            USER_EXAMPLE | {"username": "player-k7mq2xwd9r", "email": None, "has_password": False},
        ),
    )
    def post(self, request: Request) -> Response:
        """Sign in with Apple, Google or another provider, making an account if there is none.

        Like a login, it brings a guest along. With an account's token and proof, it links the
        identity to that account, and the token stays the same.
        """
        body = read_body(OidcRequest, request)
        # Proof means linking. With a revoked token, that must not make a second account instead.
        is_linking = body.get("password") or body.get("proof")
        device = current_device(request) if is_linking else optional_device(request)
        token = tokens.verify(body["provider"], body["id_token"], body["nonce"])._replace(
            code=body.get("authorization_code", ""), redirect_uri=body.get("redirect_uri", "")
        )
        if device and not device.user.is_guest:
            is_own = identities.is_linked(token, device.user)
            user = identities.link(
                token, Proof(device, token) if is_own else proof_in(body, request)
            )
            session = Session(token_of(request), user)
        else:
            if body["existing_only"]:
                identities.check_has_account(token)
            session = identities.sign_in(token, device, user_agent_of(request), network_of(request))
        return self.answer(session)


class IdentitiesView(BaseView):
    bot_methods = ()

    @extend_schema(
        operation_id="listIdentities",
        tags=["me"],
        parameters=[PageQuery],
        responses=page_of(IdentitySerializer),
        examples=[lists({"provider": "apple", "created_at": "2027-01-05T09:30:00Z"})],
    )
    def get(self, request: Request) -> Response:
        """The providers that the caller can sign in with, in the order they were linked."""
        page = paginate(request, current_user(request).identities.all(), "id")
        return page.response(lambda one: {"provider": one.provider, "created_at": one.created_at})


class IdentityView(SecretKeyView):
    schema = ProofSchema()
    pools = {"DELETE": Pool.PROOFS}
    throttle_classes = (throttle("logins"),)

    @extend_schema(
        operation_id="unlinkIdentity",
        tags=["me"],
        responses={204: None, **delete_problems("forbidden")},
    )
    def delete(self, request: Request, provider: str) -> Response:
        """Unlink a provider. Another way in must have existed for 7 days."""
        identities.unlink(provider.lower(), proof_in(read_body(ProofRequest, request), request))
        return Response(status=204)
