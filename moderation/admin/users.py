from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.actions.restrictions import for_how_long
from accounts.models import Report, User
from moderation.admin.buttons import FOR_A_USER, SUPPORT
from moderation.admin.desk import ROWS, Desk, Offer, latest, offered
from moderation.queries.finding import users_called


class UserAdmin(Desk):
    change_form_template = "moderation/user.html"
    list_display = ("name", "username", "standing", "created_at")
    list_filter = ("is_active", "is_staff")
    search_fields = ("name",)
    search_help_text = "Part of a name, or a whole username, email address or id."
    ordering = ("-created_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(deleting_since=None, merged_into=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if term := search_term.strip():
            queryset &= users_called(term, by_address=request.user.has_perm(SUPPORT))
        return queryset, False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        private = ["email", "email_confirmed"] if request.user.has_perm(SUPPORT) else []
        return ["id", "name", "username", *private, "created_at", "standing"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.get_readonly_fields(request), "is_staff", "groups"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """The form only appoints staff. The buttons do the rest."""
        return bool(getattr(request.user, "is_superuser", False))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff"])

    @admin.display
    def standing(self, user: User) -> str:
        parts = []
        if user.is_suspended:
            parts.append(f"Suspended {for_how_long(user.suspended_until)}")
        if user.is_muted:
            parts.append(f"Muted {for_how_long(user.muted_until)}")
        if user.name_lock_reason:
            parts.append("Name locked")
        return "; ".join(parts) or "Good"

    def offers(self, row: User) -> dict[str, Offer]:
        return offered(FOR_A_USER, row)

    def shown(self, request: HttpRequest, row: User) -> dict[str, Any]:
        """The template leaves out, and so never reads, what the viewer has no permission for."""
        return {
            "seats": row.seats.select_related("game").order_by("-game__active_at")[:ROWS],
            "devices": row.devices.order_by("-last_seen_at"),
            "reports_about": row.reports.order_by("-created_at")[:ROWS],
            "reports_by": Report.objects.filter(reporter=row).order_by("-created_at")[:ROWS],
            "log": latest(row.staff_actions),
        }
