"""The pages that need nothing but Django's admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, which gives away cards, addresses and hashes."""
        return lookup.removesuffix("__exact") in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ActionAdmin(ReadOnlyAdmin):
    list_display = ("at", "kind", "user", "reason", "until", "staff")
    list_filter = ("kind",)
    list_select_related = ("user", "staff")


class WordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("text", "kind", "inside")
    list_filter = ("kind",)
    search_fields = ("text",)
    ordering = ("text",)


class AnnouncementAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("text", "until")
