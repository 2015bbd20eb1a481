from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from accounts.actions.deletion import delete_account
from accounts.actions.users import rename
from accounts.api.authentication import current_device, current_user
from accounts.api.idempotency import SecretKeyView
from accounts.api.proof import ProofRequest, ProofSchema, delete_problems, proof_in
from accounts.api.serializers import USER_EXAMPLE, UserSerializer, name_field, present_user
from config.lib.http.examples import answers, asks
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.serializers import RequestSerializer, read_body
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView

_USER = answers(USER_EXAMPLE)


class NameRequest(RequestSerializer):
    name = name_field(required=True)


class NameView(BaseView):
    @extend_schema(
        operation_id="setName",
        tags=["me"],
        request=NameRequest,
        responses={200: UserSerializer, **problems("forbidden")},
        examples=[asks({"name": "Ada"}), _USER],
    )
    def put(self, request: Request) -> Response:
        """Change the name that others see, unless staff have locked it."""
        name = read_body(NameRequest, request)["name"]
        return Response(present_user(rename(current_device(request), name)))


class MeView(SecretKeyView):
    schema = ProofSchema()
    open_to_suspended = ("GET", "HEAD", "DELETE")
    pools = {"DELETE": Pool.PROOFS}

    def get_throttles(self) -> list[BaseThrottle]:
        return [throttle("logins")()] if self.request.method == "DELETE" else []

    @extend_schema(operation_id="getMe", tags=["me"], responses=UserSerializer, examples=[_USER])
    def get(self, request: Request) -> Response:
        """The signed-in user."""
        return Response(present_user(current_user(request)))

    @extend_schema(operation_id="deleteMe", tags=["me"], responses={204: None, **delete_problems()})
    def delete(self, request: Request) -> Response:
        """Delete the account for good: resign its games, and take its name off finished ones."""
        delete_account(proof_in(read_body(ProofRequest, request), request))
        return Response(status=204)
