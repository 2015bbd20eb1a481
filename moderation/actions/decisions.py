"""What every action of staff has in common: a reason, a line in the log, and perhaps a report."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from accounts.actions.users import lock_row
from accounts.models import MAX_REASON, Report, User
from config.lib.refusals import Refusal, invalid
from games.models import NoticeType
from games.notify import notices
from moderation.models import Action

_OUTCOMES = {
    Report.Status.ACTED: "Staff have looked at your report, and have acted on it. Thank you.",
    Report.Status.DISMISSED: "Staff have looked at your report, and have taken no action.",
}


@dataclass(frozen=True)
class Decision:
    reason: str  # Whoever it is about is shown it.
    staff: User | None = None  # None for a command, and for the word filter.
    report: Report | None = None  # The one that it answers.

    def __post_init__(self) -> None:
        if not self.reason.strip() or len(self.reason) > MAX_REASON:
            raise invalid("/reason", f"Give a reason of 1 to {MAX_REASON} characters.")

    def lock(self, user: User) -> User:
        """Lock and reread the user whom this is about."""
        found = lock_row(user)
        if found is None or found.deleting_since:
            raise Refusal("not_found", "That account has been deleted.")
        if found.merged_into_id:
            raise Refusal("not_found", "That guest has logged in to an account. Open that instead.")
        if (found.is_staff or found.is_superuser) and self.staff and not self.staff.is_superuser:
            raise Refusal("forbidden", "Only a superuser may do this to a member of staff.")
        return found

    def record(
        self,
        kind: Action.Kind,
        user: User | None = None,
        *,
        game: UUID | None = None,
        until: datetime | None = None,
        former_name: str = "",
    ) -> None:
        """Log the action, and close its report. Call this last in the action's transaction."""
        Action.objects.create(
            kind=kind,
            staff=self.staff,
            user=user,
            report=self.report,
            game=game,
            reason=self.reason,
            until=until,
            former_name=former_name,
        )
        if self.report:
            dismissed = kind == Action.Kind.DISMISS
            _close(self.report, Report.Status.DISMISSED if dismissed else Report.Status.ACTED)

    def tell(self, user_id: UUID, what: str, game: UUID | None = None) -> None:
        notices.tell(user_id, NoticeType.STAFF, f"{what} Reason: {self.reason}", game)


def _close(report: Report, status: Report.Status) -> None:
    """A report may get several sanctions, and its reporter hears of the first."""
    unanswered = Report.objects.filter(pk=report.pk).exclude(
        status__in=[status, Report.Status.ACTED]
    )
    if unanswered.update(status=status):
        report.refresh_from_db()
        if report.reporter_id:
            notices.tell(report.reporter_id, NoticeType.REPORT_CLOSED, _OUTCOMES[status])
