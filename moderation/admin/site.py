from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from moderation.admin.chart import charts_of
from moderation.admin.login import LoginForm, ask_for_second_factor
from moderation.queries import figures
from moderation.queries.announcements import current_announcement


class StaffSite(admin.AdminSite):
    site_header = site_title = "Palace admin"
    index_title = "Overview"
    index_template = "moderation/index.html"
    login_form = LoginForm

    def has_permission(self, request: HttpRequest) -> bool:
        user: Any = request.user
        return super().has_permission(request) and user.is_verified()

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if super().has_permission(request) and not self.has_permission(request):
            return ask_for_second_factor(request, self)
        return super().login(request, extra_context)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        days = figures.recent_days()
        shown = {
            "figures": figures.current(),
            "days": days,
            "charts": charts_of(days),
            "announcement": current_announcement(),
        }
        return super().index(request, shown)
