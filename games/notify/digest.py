"""The digest's words. Names go only in its plain body, never in a header, and it has no card."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage

from accounts.models import User
from config.lib.links import link_to
from games.clock.due import seat_is_at_stake
from games.clock.stored import clock_of
from games.models import Game, Preferences
from games.notify import unsubscribing

MAX_GAMES = 20


def compose(preferences: Preferences, games: list[Game]) -> EmailMessage:
    user, zone = preferences.user, ZoneInfo(preferences.time_zone)
    entries = [entry for _, entry in sorted(_entry(game, user, zone) for game in games)]
    subject = "A game is" if len(games) == 1 else f"{len(games)} games are"
    parts = entries[:MAX_GAMES]
    if more := entries[MAX_GAMES:]:
        parts.append(f"And {len(more)} more.")
    headers = {"Auto-Submitted": "auto-generated"}
    how_to_stop = "Turn it off in the app."
    if settings.PUBLIC_URL:
        link = unsubscribing.link_for(user)
        how_to_stop = f"To stop it:\n{link}"
        headers["List-Unsubscribe"] = f"<{link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    parts.append(f"You asked Palace for this mail, which comes once a day at most. {how_to_stop}")
    return EmailMessage(
        f"{subject} waiting for you at Palace",
        "\n\n".join(parts) + "\n",
        to=[user.email],
        headers=headers,
    )


def _entry(game: Game, user: User, zone: ZoneInfo) -> tuple[datetime, str]:
    """The user's deadline, to sort by, and the game's paragraph."""
    seat = game.seat_of(user)
    assert seat is not None
    deadline = clock_of(game).countdowns[seat.number].deadline
    others = ", ".join(sorted(other.labelled_name for other in game.seated if other != seat))
    local = deadline.astimezone(zone)
    lines = [
        f"{game.name or 'Your game'}, with {others}",
        f"Move by {local:%A} {local.day} {local:%B, %H:%M} ({zone.key}).",
    ]
    if seat_is_at_stake(game, seat.number):
        lines.append("If you miss this turn, you lose your seat.")
    if settings.PUBLIC_URL:
        lines.append(link_to(f"/game/{game.pk}"))
    return deadline, "\n".join(lines)
