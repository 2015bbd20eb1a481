"""Void games: those that end before two seats have played, and those that everybody leaves."""

import math
from datetime import timedelta
from itertools import chain
from uuid import UUID

from django.utils import timezone

from config.lib.refusals import Refusal
from games.engine.history import Entry, is_void
from games.limits import VOID_GAMES_IN_A_DAY, VOID_WAIT_SECONDS
from games.models import Game, Seat
from games.queries import log

_DAY = timedelta(days=1)
_WAIT = timedelta(seconds=VOID_WAIT_SECONDS)


def ends_void(game: Game, last: Entry) -> bool:
    """Judge a game as `last`, which is not yet in its log, ends it."""
    # The first moves nearly always decide, so the rest of the log is seldom read.
    opening = game.players + 4
    return is_void(chain([last], log.entries(game, 1, opening), log.entries(game, opening + 1)))


def check_may_play_rated(user_id: UUID) -> None:
    """Make someone wait who keeps voiding rated games, or they could dodge every bad deal."""
    now = timezone.now()
    # In a game that was hardly played, everyone but the winner has resigned or timed out.
    voided = Seat.objects.filter(
        user=user_id, place__gt=1, game__void=True, game__abandoned=False, game__rated=True
    )
    recent = voided.filter(over_at__gt=now - _WAIT - _DAY).order_by("-over_at")
    times = [at for at in recent.values_list("over_at", flat=True)[:VOID_GAMES_IN_A_DAY] if at]
    if len(times) < VOID_GAMES_IN_A_DAY or times[0] - times[-1] >= _DAY:
        return
    if (wait := math.ceil((times[0] + _WAIT - now).total_seconds())) > 0:
        raise Refusal(
            "rate_limited",
            f"You left {VOID_GAMES_IN_A_DAY} rated games unplayed within a day. Play an unrated "
            f"game, or try again in {wait} seconds.",
            retry_after=wait,
        )
