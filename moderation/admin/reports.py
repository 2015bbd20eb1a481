from typing import Any

from django.contrib import admin
from django.db.models import Case, When
from django.http import HttpRequest
from django.utils.text import Truncator

from accounts.models import Report
from games.queries.access import find_game
from moderation.admin.buttons import CLEAR_LEAGUES_NAME, CLEAR_NAME, DISMISS, SANCTIONS
from moderation.admin.desk import Desk, Offer, latest, offered
from moderation.models import Action


class ReportAdmin(Desk):
    """The queue: open reports come first, oldest first, and then closed ones, newest first."""

    change_form_template = "moderation/report.html"
    list_display = ("created_at", "status", "user_name", "complaint", "message", "table_name")
    list_filter = ("status",)
    fields = (
        *("status", "created_at", "reason", "user", "user_name"),
        *("reporter", "reporter_name", "table_name", "message"),
    )

    def get_ordering(self, request: HttpRequest) -> Any:
        waiting_since = Case(When(status=Report.Status.OPEN, then="created_at"))
        return [waiting_since.asc(nulls_last=True), "-created_at"]

    @admin.display(description="reason")
    def complaint(self, report: Report) -> str:
        return Truncator(report.reason).chars(80)

    def offers(self, row: Report) -> dict[str, Offer]:
        game = find_game(row.game) if row.game else None
        by_name = offered({"clear-name": CLEAR_NAME}, game)
        if row.user and row.table_name and not row.game:
            by_name |= offered({"clear-league": CLEAR_LEAGUES_NAME}, row)
        return offered({"dismiss": DISMISS}, row) | offered(SANCTIONS, row.user) | by_name

    def shown(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        names = {"user": row.user_name or "The reported user", "reporter": "The reporter"}
        about_them = row.user.staff_actions.all() if row.user else Action.objects.none()
        return {
            "said": [it | {"by": names.get(it["by"], it["by"])} for it in row.conversation],
            "log": latest(about_them | row.actions.all()),
        }
