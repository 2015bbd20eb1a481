"""Staff may be playing in a game, so its page shows no secret card."""

import json
import logging
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game
from games.queries import log
from moderation.admin.buttons import FOR_A_GAME, SUPPORT
from moderation.admin.desk import ROWS, Desk, Offer, latest, offered
from moderation.models import Action
from moderation.queries.figures import unfinished
from moderation.queries.finding import games_for
from moderation.queries.waiting import waits_of

logger = logging.getLogger(__name__)


class GameAdmin(Desk):
    change_form_template = "moderation/game.html"
    list_display = ("id", "name", "people", "status", "deadline", "active_at")
    list_filter = ("status", "public")
    search_fields = ("name",)
    search_help_text = (
        "A player, an id, an invite code, or the name of an unfinished table. "
        "With no search, only unfinished games are listed."
    )
    ordering = ("-active_at",)
    fields = (
        *("id", "name", "named_by", "status", "void", "rule_set", "rules", "rated", "public"),
        *("turn_seconds", "bank_seconds", "pauses", "version", "created_at", "finished_at"),
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        term, by_address = search_term.strip(), request.user.has_perm(SUPPORT)
        found = games_for(term, by_address=by_address) if term else unfinished()
        return (queryset & found).prefetch_related("seats__user"), False

    @admin.display
    def people(self, game: Game) -> str:
        return ", ".join(seat.name for seat in game.seats.all())

    @admin.display
    def rules(self, game: Game) -> str:
        return json.dumps(game.rules.to_dict())

    def offers(self, row: Game) -> dict[str, Offer]:
        return offered(FOR_A_GAME, row)

    def shown(self, request: HttpRequest, row: Game) -> dict[str, Any]:
        shown = {"log": latest(Action.objects.filter(game=row.pk))}
        try:
            # The events are left out, as they hold secrets.
            lines = log.lines(row, max(1, row.version - ROWS + 1), row.version)
            moves = [(it.version, it.step, json.dumps(it.step.move.to_dict())) for it in lines]
            return shown | {"waits": waits_of(row), "moves": moves}
        except (LookupError, TypeError, ValueError):
            logger.exception("Game %s could not be read", row.pk)
            return shown | {"damaged": True}
