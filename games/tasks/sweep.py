"""Every second, this finds whatever is due."""

from collections.abc import Callable

from celery import shared_task
from django.db.models import Model

from accounts.actions import errands, jobs
from accounts.models import Job
from config.lib.claims import any_due, succeeds
from games.actions import outages
from games.actions import sweep as sweeping
from games.models import Delivery, Game, Outage, Push, Webhook
from games.notify import delivery, routing
from games.notify.channels import webhook

# Apps that stand on this one add their due rows here, so that one statement still asks for all.
OTHER_SWEEPS: dict[type[Model], Callable[[], None]] = {}


@shared_task(name="games.sweep")
def sweep() -> None:
    parts: dict[type[Model], Callable[[], None]] = {
        Outage: outages.resume_clocks,
        Game: sweeping.sweep,
        Push: routing.sweep,
        Delivery: delivery.sweep,
        Webhook: webhook.sweep,
        Job: jobs.sweep,
        **dict.fromkeys(errands.KINDS, errands.sweep),
        **OTHER_SWEEPS,
    }
    due = any_due(dict.fromkeys(parts, "due_at") | {Outage: "began_at"})
    for part in dict.fromkeys(part for model, part in parts.items() if model in due):
        succeeds(part, f"The sweep of {part.__module__}")
