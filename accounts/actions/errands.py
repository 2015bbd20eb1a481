"""Calls to an outside service. The sweep sends a worker for each, until it is done or expires."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.apps import apps
from django.utils import timezone

from accounts.models import Errand
from config.lib.claims import Backoff, try_due
from config.lib.queues import enqueue

BATCH = 20


class Kind(NamedTuple):
    attempt: Callable[[Any], bool]  # False asks for another try. A crash may make it run twice.
    backoff: Backoff
    is_on: Callable[[], bool]  # While the service is not set up, its errands wait.


KINDS: dict[type[Errand], Kind] = {}  # Apps add theirs from `AppConfig.ready`.


def sweep() -> None:
    for model, kind in KINDS.items():
        if kind.is_on():
            live = model._default_manager.filter(expires_at__gt=timezone.now())
            try_due(live, _wake_a_worker, kind.backoff, BATCH)


def _wake_a_worker(errand: Errand) -> None:
    enqueue("accounts.run_errand", errand._meta.label, errand.pk, errand.attempts, queue="mail")


def run(label: str, errand_id: int, attempts: int) -> None:
    model = apps.get_model(label)
    rows = model._default_manager.filter(pk=errand_id)
    if (errand := rows.filter(attempts=attempts).first()) and KINDS[model].attempt(errand):
        rows.delete()
