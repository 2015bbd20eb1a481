from uuid import UUID

from celery import shared_task

from accounts.actions.sweep import sweep_accounts
from games.actions import outages
from games.actions import sweep as sweeping
from games.actions.advance import advance_game
from games.push import delivery
from games.tasks import kernel


@shared_task(name="games.advance")
def advance(game_id: str, version: int) -> None:
    advance_game(UUID(game_id), version)


@shared_task(name="games.think")
def think(game_id: str, version: int) -> None:
    kernel.load_in_background()
    advance_game(UUID(game_id), version, may_think=True)


@shared_task(name="games.warm_up")
def warm_up() -> None:
    kernel.load_in_background()


@shared_task(name="games.sweep")
def sweep() -> None:
    outages.resume_clocks()
    sweeping.sweep()
    delivery.sweep()
    sweep_accounts()
