"""A page that shows one user, game or report, with the buttons that act on it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse

from accounts.models import MAX_REASON, Report
from config.lib.refusals import Refusal
from moderation.actions.decisions import Decision
from moderation.admin.buttons import Button
from moderation.admin.lists import ReadOnlyAdmin

ROWS = 25  # Of each list on such a page.


class Offer(NamedTuple):
    button: Button
    subject: Any


class Desk(ReadOnlyAdmin):
    actions = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def offers(self, row: Any) -> Mapping[str, Offer]:
        """The buttons for a row, by the last part of their address."""
        raise NotImplementedError

    def shown(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """What the page's template needs beside the row."""
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        pressed = self.admin_site.admin_view(self.press)
        return [path("<uuid:pk>/do/<slug:name>/", pressed), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row = context["original"]
        context["title"] = self.opts.verbose_name.capitalize()  # type: ignore[union-attr]
        context["buttons"] = {
            name: button.label
            for name, (button, subject) in self.offers(row).items()
            if request.user.has_perm(button.permission) and button.applies(subject)
        }
        return super().render_change_form(
            request, context | self.shown(request, row), *args, **kwargs
        )

    def press(self, request: HttpRequest, pk: object, name: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, str(pk))
        if row is None or (offer := self.offers(row).get(name)) is None:
            raise Http404
        button, subject = offer
        if not request.user.has_perm(button.permission):
            raise PermissionDenied
        form = _form_for(button, request)
        back = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[pk])
        answer = None
        if form.is_valid():
            given, staff = form.cleaned_data.copy(), request.user
            try:
                report = row if isinstance(row, Report) else None
                decision = Decision(given.pop("reason"), staff, report)  # type: ignore[arg-type]
                answer = button.action(subject, decision, **given)
            except Refusal as refusal:
                form.add_error(None, refusal.detail)
            else:
                if answer is None:
                    messages.success(request, f"Done: {button.label.lower()}.")
                    return redirect(back)
        context = self.admin_site.each_context(request)
        context |= {"title": button.label, "subtitle": str(subject), "about": button.about}
        context |= {"back": back, "form": form, "answer": answer}
        return render(request, "moderation/button.html", context)


def offered(buttons: Mapping[str, Button], subject: Any) -> dict[str, Offer]:
    return {name: Offer(button, subject) for name, button in buttons.items()} if subject else {}


def latest(actions: Any) -> Iterable[Any]:
    return actions.select_related("staff").order_by("-pk")[:ROWS]  # type: ignore[no-any-return]


def _form_for(button: Button, request: HttpRequest) -> forms.Form:
    form = forms.Form(request.POST if request.method == "POST" else None)
    box = forms.Textarea({"rows": 3, "cols": 60, "autofocus": True})
    reason = forms.CharField(label=button.reason_label, max_length=MAX_REASON, widget=box)
    form.fields = {"reason": reason, **button.fields}
    return form
