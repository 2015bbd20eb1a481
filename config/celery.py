"""What beat sends, and how a worker runs. `celery -A config` finds the app here."""

import os

from celery import signals

from config.lib import heartbeat, metrics
from config.lib.queues import app

__all__ = ["app"]

# Django's checks would load the whole API into a worker, which never serves it.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# The tasks that beat sends, and the seconds between them.
SCHEDULE = {
    "games.sweep": 1,
    "accounts.forget_expired": 300,
    "games.delete_abandoned_guests": 3600,
    "moderation.check_stored_names": 10,
    "moderation.tally": 300,
}


def _entry(task: str, seconds: float, *args: str, queue: str = "games") -> dict[str, object]:
    # A task that has waited for five periods is dropped, so that a backlog never runs in a burst.
    options = {"queue": queue, "expires": 5 * seconds}
    return {"task": task, "args": args, "schedule": seconds, "options": options}


app.conf.update(
    beat_scheduler="config.workers.internals:Scheduler",
    beat_schedule={
        **{name: _entry(name, seconds) for name, seconds in SCHEDULE.items()},
        "games.send_digests": _entry("games.send_digests", 60, queue="mail"),
        "games.pack": _entry("games.pack", 60, queue="unattended"),
        "games.tidy_notifications": _entry("games.tidy_notifications", 300, queue="push"),
        **{
            f"heartbeat {queue}": _entry("heartbeat", heartbeat.EVERY_SECONDS, queue, queue=queue)
            for queue in heartbeat.QUEUES
        },
    },
    worker_disable_rate_limits=True,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,  # Or a Redis that refuses writes would end the process.
)
app.autodiscover_tasks(["accounts", "games", "leagues", "moderation"])
app.task(name="heartbeat")(heartbeat.note)
# Only `celery worker` sends these: the first in its main process, the second in each child.
for started in (signals.worker_ready, signals.worker_process_init):
    started.connect(lambda **_: metrics.keep_sharing(), weak=False)
