"""Making a report, and dismissing one. Any other action closes the report that it answers."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.actions import receipts
from accounts.actions.safety import lock_both
from accounts.models import Report, User
from config.lib.links import link_to
from config.lib.refusals import Refusal, invalid
from games.models import NoticeType
from games.notify import notices
from games.notify.channels import webhook
from moderation.actions.decisions import Decision
from moderation.models import Action
from moderation.queries.evidence import evidence_in

QUIET_AFTER_A_NOTICE = timedelta(hours=1)


@transaction.atomic
def report(
    reporter: User, other_id: UUID, reason: str, game: UUID | None = None, number: int | None = None
) -> Report:
    if number is not None and game is None:
        raise invalid("/game", "A `message` needs its `game`.", "required")
    user = lock_both(reporter, other_id)
    if user == reporter:
        raise invalid("/user", "You cannot report yourself.", "yourself")
    evidence = evidence_in(game, number, reporter=reporter, user=user) if game else {}
    made = file(user, reason, reporter=reporter, reporter_name=reporter.name, **evidence)
    receipts.keep(made.pk)
    return made


def file(user: User, reason: str, **columns: Any) -> Report:
    """Put a report in the queue, and tell the staff. Call this in a transaction."""
    _tell_moderators()
    made = Report.objects.create(user=user, user_name=user.name, reason=reason, **columns)
    url = link_to(f"/admin/accounts/report/{made.pk}/change/")
    webhook.record("report.created", {"id": made.pk, "url": url}, f"A report is waiting at {url}")
    return made


def _tell_moderators() -> None:
    """They are not told again while a recent report is still open."""
    since = timezone.now() - QUIET_AFTER_A_NOTICE
    if Report.objects.filter(status=Report.Status.OPEN, created_at__gt=since).exists():
        return
    may = Q(groups__permissions__codename="moderate") | Q(user_permissions__codename="moderate")
    staff = User.objects.filter(may | Q(is_superuser=True), is_staff=True, is_active=True)
    for user_id in staff.values_list("pk", flat=True).distinct():
        notices.tell(user_id, NoticeType.STAFF, "A report is waiting in the admin.")


@transaction.atomic
def dismiss(decision: Decision) -> None:
    """The reason is for the log alone. The reported user never hears of the report."""
    assert decision.report is not None
    waiting = Report.objects.select_for_update(no_key=True).filter(status=Report.Status.OPEN)
    if waiting.filter(pk=decision.report.pk).first() is None:
        raise Refusal("forbidden", "That report is already closed.")
    decision.record(Action.Kind.DISMISS)
