"""Games are read-only here, and show no secret card: staff may be playing in them."""

import json
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.models import Game, Move, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ("number", "user", "bot", "label", "place")


class MoveInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Move
    fields = ("version", "seat", "source", "at", "move")


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("id", "rule_set", "status", "players", "version", "active_at")
    list_filter = ("status", "rule_set", "public")
    search_fields = ("=id", "=invite_code")
    show_full_result_count = False
    fields = (
        *list_display,
        *("revision", "host", "rules", "turn_seconds", "pace_seconds", "public", "deck_hash"),
        *("deadline", "due_at", "attempts", "created_at", "finished_at"),
    )
    inlines = (SeatInline, MoveInline)

    def rules(self, game: Game) -> str:
        return json.dumps(game.rules.to_dict())
