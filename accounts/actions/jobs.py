"""Work that spans a user's games, in batches that may be cut off or repeated at any point.

The request that causes a job does its first batch. Workers do the rest, one batch a task, and
the sweep sends a worker to any job that has stalled.
"""

import logging
from collections import defaultdict
from functools import partial
from typing import Protocol
from uuid import UUID, uuid4

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.utils import timezone

from accounts.actions.merging import retire
from accounts.models import Job, User
from config.lib.claims import Backoff, try_due
from config.lib.queues import enqueue

logger = logging.getLogger(__name__)

# Pausing between batches lets other people's moves get a thread and SQLite's one write lock.
PAUSE_SECONDS = 0.1
JOBS_IN_A_SWEEP = 20
BACKOFF = Backoff()


class Step(Protocol):
    def __call__(self, user: User, after: UUID | None, /, *, in_request: bool) -> UUID | None:
        """Do one batch. If more may be left, return the id of the last item that it handled.

        `after` is what this step last returned. `in_request` says that a client is waiting, and
        expects to see the effect. It runs outside a transaction, perhaps twice at the same time.
        """


_steps: dict[str, dict[str, Step]] = defaultdict(dict)


def add_step(kind: Job.Kind, name: str, step: Step) -> None:
    """Give an app its part in every job of this kind. Each name has a cursor of its own."""
    _steps[kind][name] = step


def record(user: User, kind: Job.Kind) -> Job:
    """Create or restart a job. Call this in the transaction that makes the job necessary."""
    return Job.objects.update_or_create(user=user, kind=kind, defaults=_next_batch(None))[0]


def start(user: User, kind: Job.Kind) -> None:
    """Record a job, and begin it once the transaction has committed."""
    transaction.on_commit(partial(begin, record(user, kind)))


def record_instead(users: list[User], kind: Job.Kind) -> list[Job]:
    """Replace all of each user's jobs with one of this kind."""
    Job.objects.filter(user__in=users).delete()
    return Job.objects.bulk_create(Job(user=user, kind=kind, **_next_batch(None)) for user in users)


def begin(job: Job, *, in_request: bool = True) -> None:
    """Run the first batch, after the commit. A failure is only logged, as the sweep retries."""
    try:
        run(job.ticket, in_request=in_request)
    except Exception:
        logger.exception("%s stopped short, and will be resumed", job)


def run(ticket: UUID, *, in_request: bool = False) -> None:
    """Run one batch, and enqueue the next."""
    current = Job.objects.filter(ticket=ticket)
    job = current.select_related("user__merged_into").first()
    if job is None:
        return
    cursors = {}
    for name, step in _steps[job.kind].items():
        if job.cursors is None or name in job.cursors:
            after = UUID(job.cursors[name]) if job.cursors else None
            if stopped_at := step(job.user, after, in_request=in_request):
                cursors[name] = str(stopped_at)
    if cursors:
        following = _next_batch(cursors)
        if current.update(**following):
            enqueue("accounts.run_job", str(following["ticket"]), countdown=PAUSE_SECONDS)
    else:
        _finish(job)


def _next_batch(cursors: dict[str, str] | None) -> dict[str, object]:
    due_at = timezone.now() + BACKOFF.first
    return {"ticket": uuid4(), "cursors": cursors, "due_at": due_at, "attempts": 0}


@transaction.atomic
def _finish(job: Job) -> None:
    if job.kind == Job.Kind.DELETE:
        LogEntry.objects.filter(object_id=str(job.user_id)).delete()
        User.objects.filter(id=job.user_id).delete()
    elif job.kind == Job.Kind.MERGE and job.user.merged_into:
        # Others may have blocked or reported the guest while their seats were being moved.
        retire(job.user, job.user.merged_into)
    Job.objects.filter(ticket=job.ticket).delete()


def sweep() -> None:
    """Send a worker to each job that has stalled."""
    try_due(Job.objects.all(), _wake_a_worker, BACKOFF, JOBS_IN_A_SWEEP)


def _wake_a_worker(job: Job) -> None:
    enqueue("accounts.run_job", str(job.ticket))
