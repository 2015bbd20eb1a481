"""What each button on a page of the admin asks for, and which action it calls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django import forms

from accounts.actions.restrictions import for_how_long
from accounts.models import User
from accounts.names import MAX_NAME
from games.models import Status
from moderation.actions import reports, sanctions, support, tables
from moderation.actions.decisions import Decision

MODERATE, SUPPORT = "moderation.moderate", "moderation.support"


@dataclass(frozen=True)
class Button:
    label: str
    permission: str
    about: str
    # It takes the subject, the decision and `fields`. A text that it returns is shown only once.
    action: Callable[..., str | None]
    fields: dict[str, forms.Field] = field(default_factory=dict)
    applies: Callable[[Any], object] = lambda subject: True
    reason_label: str = "Reason"


def _give_code(user: User, decision: Decision) -> str:
    code, until = support.give_sign_in_code(user, decision)
    return f"The code is {code}. It works once, {for_how_long(until)}."


_DAYS: dict[str, forms.Field] = {
    "days": forms.IntegerField(
        required=False,
        min_value=1,
        max_value=sanctions.MAX_DAYS,
        initial=7,
        help_text="Leave it empty to make it for good.",
    )
}

SANCTIONS = {
    "warn": Button("Warn", MODERATE, "They get a notice with the reason.", sanctions.warn),
    "mute": Button(
        "Mute",
        MODERATE,
        "They can play, but cannot write, name a table or invite by username. They see the reason.",
        sanctions.mute,
        _DAYS,
    ),
    "rename": Button(
        "Rename",
        MODERATE,
        "They see the reason.",
        sanctions.rename,
        {
            "name": forms.CharField(
                required=False, max_length=MAX_NAME, help_text="Leave it empty for a generated one."
            ),
            "lock": forms.BooleanField(
                required=False, initial=True, help_text="They cannot change it."
            ),
        },
    ),
    "suspend": Button(
        "Suspend",
        MODERATE,
        "Their games are resigned and their tables lose their names. They see the reason.",
        sanctions.suspend,
        _DAYS,
    ),
}

FOR_A_USER = SANCTIONS | {
    "unmute": Button(
        "Lift the mute",
        MODERATE,
        "They see the reason.",
        sanctions.unmute,
        applies=lambda user: user.is_muted,
    ),
    "unlock": Button(
        "Unlock the name",
        MODERATE,
        "They see the reason.",
        sanctions.unlock_name,
        applies=lambda user: user.name_lock_reason,
    ),
    "lift": Button(
        "Lift the suspension",
        MODERATE,
        "They see the reason.",
        sanctions.lift,
        applies=lambda user: user.is_suspended,
    ),
    "notice": Button(
        "Send a notice", SUPPORT, "They cannot answer it.", support.send_notice, reason_label="Text"
    ),
    "code": Button(
        "Give a sign-in code",
        SUPPORT,
        "Whoever has the code gets the account, so first make sure who is asking. "
        "The account gets a notice with the reason.",
        _give_code,
        applies=lambda user: not user.is_staff,
    ),
}

CLEAR_NAME = Button(
    "Clear the table's name",
    MODERATE,
    "It goes from every table that its author gave it to, with the bots' names. They see why.",
    lambda game, decision: tables.clear_name(game.pk, decision),
    applies=lambda game: game.name or game.named_by_id,
)

CLEAR_LEAGUES_NAME = Button(
    "Clear the league's name",
    MODERATE,
    "It goes from the league's tables too. Its organiser sees the reason.",
    lambda report, decision: tables.clear_name_by(report.user, report.table_name, decision),
)

FOR_A_GAME = {
    "clear-name": CLEAR_NAME,
    "extend": Button(
        "Extend the clock",
        SUPPORT,
        "Everyone whom it waits for gets more time for this turn. The players see the reason.",
        lambda game, decision, hours: tables.extend_clock(game.pk, decision, hours),
        {"hours": forms.IntegerField(min_value=1, max_value=tables.MAX_HOURS, initial=24)},
        applies=lambda game: game.running,
    ),
    "void": Button(
        "End as void",
        SUPPORT,
        "It counts for nobody, and cannot be resumed. The players see the reason.",
        lambda game, decision: tables.void(game.pk, decision),
        applies=lambda game: game.status in Status.unfinished(),
    ),
}

DISMISS = Button(
    "Dismiss",
    MODERATE,
    "The reporter hears that no action was taken. Only staff see the reason.",
    lambda report, decision: reports.dismiss(decision),
    applies=lambda report: report.status == report.Status.OPEN,
)
