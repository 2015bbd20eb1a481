"""What happens to games when something happens to an account, and when a game ends."""

from typing import Any
from uuid import UUID

from accounts import signals
from accounts.actions import jobs
from accounts.models import Job
from games.actions import holidays, merging, people, ratings, rematch
from games.news import announce
from games.notify import outbox
from games.notify.channels import webhook
from games.signals import game_finished

_JOB_STEPS: dict[Job.Kind, jobs.Step] = {
    Job.Kind.MERGE: merging.hand_over_games,
    Job.Kind.DELETE: people.withdraw_from_games,
    Job.Kind.RENAME: people.show_new_name,
    Job.Kind.SHUT_OUT: people.leave_lobbies,
    Job.Kind.SUSPEND: people.forfeit_games,
    Job.Kind.BLOCK: people.part_from_blocked,
    Job.Kind.HOLIDAY: holidays.follow_in_games,
}


def connect() -> None:
    for kind, step in _JOB_STEPS.items():
        jobs.add_step(kind, "games", step)
    signals.devices_revoked.connect(_devices_revoked)
    # Receivers run in this order, which must be the order of their locks.
    game_finished.connect(rematch.limit_holds)
    game_finished.connect(ratings.rate)
    game_finished.connect(outbox.record_finish)
    game_finished.connect(webhook.record_finish)


def _devices_revoked(device_ids: list[UUID], **kwargs: Any) -> None:
    announce.after_commit(announce.Revoked(device_ids))
