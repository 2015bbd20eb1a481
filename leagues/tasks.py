from uuid import UUID

from celery import shared_task

from games.tasks.sweep import OTHER_SWEEPS
from leagues.actions import rounds, waking
from leagues.models import League

OTHER_SWEEPS[League] = waking.sweep


@shared_task(name="leagues.advance")
def advance(league_id: str) -> None:
    rounds.advance(UUID(league_id))
