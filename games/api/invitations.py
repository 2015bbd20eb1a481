from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from config.lib.http.examples import answers, asks, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from games.actions import invitations
from games.api import examples
from games.api.serializers.invitations import InvitationRequest, InvitationSerializer
from games.presenters.summaries import describe_invitation
from games.queries.invitations import invitations_of


class InviteUserView(BaseView):
    bot_methods = ("POST",)
    throttle_classes = (throttle("invitations"),)

    @extend_schema(
        operation_id="inviteUser",
        tags=["tables"],
        request=InvitationRequest,
        responses={
            201: InvitationSerializer,
            **problems("forbidden", "muted", "already_started", "cancelled"),
        },
        examples=[asks({"username": "bob"}), answers(examples.INVITATION)],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Offer a seat in the lobby by username or id. Inviting twice is the same as once."""
        [whom] = read_body(InvitationRequest, request).values()
        invitation = invitations.invite(id, current_user(request), whom)
        return Response(describe_invitation(invitation), 201)


class WithdrawInvitationView(BaseView):
    bot_methods = ("DELETE",)

    @extend_schema(
        operation_id="withdrawInvitation",
        tags=["tables"],
        responses={204: None, **problems("forbidden", "already_started", "cancelled")},
    )
    def delete(self, request: Request, id: UUID, user: UUID) -> Response:
        """The host or the sender withdraws an invitation, which frees a held seat."""
        invitations.withdraw(id, current_user(request), user)
        return Response(status=204)


class InvitationsView(BaseView):
    @extend_schema(
        operation_id="listInvitations",
        tags=["tables"],
        parameters=[PageQuery],
        responses=page_of(InvitationSerializer),
        examples=[lists(examples.INVITATION)],
    )
    def get(self, request: Request) -> Response:
        """The caller's open invitations, newest first."""
        page = paginate(request, invitations_of(current_user(request)), "-created_at", "-id")
        return page.response(describe_invitation)


class InvitationView(RepeatableView):
    bot_methods = ("DELETE",)

    @extend_schema(operation_id="declineInvitation", tags=["tables"], responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Decline an invitation. The lobby is told, unless it was sent by username."""
        invitations.decline(id, current_user(request))
        return Response(status=204)
