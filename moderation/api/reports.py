from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from accounts.models import Receipt, Report
from config.lib.http.examples import answers, asks, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.schema import problems
from config.lib.http.serializers import (
    CharField,
    ChoiceField,
    IntegerField,
    RequestSerializer,
    UUIDField,
    read_body,
)
from config.lib.http.throttles import throttle
from config.lib.http.views import BaseView
from config.lib.refusals import mask_rude_name
from moderation.actions import reports

_EXAMPLE = {
    "id": "09f3b6c8-1d4e-4a72-8c05-7e6a2b9d3f51",
    "user": "e41d7a52-6b0c-4f83-b7a9-52c8d3e1f604",
    "created_at": "2027-01-05T09:30:00Z",
}
_REASON = "An offensive name."


class ReportRequest(RequestSerializer):
    user = UUIDField()
    reason = CharField(max_length=2000)
    game = UUIDField(
        required=False, help_text="Where it happened. Staff see its name and its last messages."
    )
    message = IntegerField(
        required=False, min_value=1, help_text="The `number` of that user's message in `game`."
    )


class ReportSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    user = serializers.UUIDField()
    created_at = serializers.DateTimeField()


class OwnReportSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    user = serializers.UUIDField(allow_null=True, help_text="Null once they are deleted.")
    name = serializers.CharField(allow_null=True, help_text="Theirs, when the report was made.")
    reason = serializers.CharField()
    game = serializers.UUIDField(allow_null=True)
    status = ChoiceField(Report.Status.values)
    created_at = serializers.DateTimeField()


class ReportsView(RepeatableView):
    throttle_classes = (throttle("reports"),)

    @extend_schema(
        operation_id="reportUser",
        tags=["safety"],
        request=ReportRequest,
        responses={201: ReportSerializer, **problems("forbidden", "not_found")},
        examples=[asks({"user": _EXAMPLE["user"], "reason": _REASON}), answers(_EXAMPLE)],
    )
    def post(self, request: Request) -> Response:
        """Report someone to this installation's staff. A notice tells the caller the outcome."""
        body = read_body(ReportRequest, request)
        where = body.get("game"), body.get("message")
        made = reports.report(current_user(request), body["user"], body["reason"], *where)
        return Response(_brief(made), 201)

    def answer_again(self, request: Request, receipt: Receipt) -> Response:
        made = get_object_or_404(Report, pk=receipt.subject, user__isnull=False)
        return Response(_brief(made), 201)


class OwnReportsView(BaseView):
    @extend_schema(
        operation_id="listReports",
        tags=["safety"],
        parameters=[PageQuery],
        responses=page_of(OwnReportSerializer),
        examples=[
            lists(_EXAMPLE | {"name": "Bo", "reason": _REASON, "game": None, "status": "acted"})
        ],
    )
    def get(self, request: Request) -> Response:
        """The reports that the caller has made, newest first."""
        own = Report.objects.filter(reporter=current_user(request)).defer("conversation")
        return paginate(request, own, "-created_at", "-id").response(_in_full)


def _brief(report: Report) -> dict[str, Any]:
    return {"id": report.id, "user": report.user_id, "created_at": report.created_at}


def _in_full(report: Report) -> dict[str, Any]:
    return _brief(report) | {
        "name": report.user_name or None,
        "reason": mask_rude_name(report.reason),
        "game": report.game,
        "status": report.status,
    }
