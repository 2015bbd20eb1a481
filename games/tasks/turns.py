from uuid import UUID

from celery import shared_task

from games.actions.advance import advance_game
from games.actions.waiting import wait_for_the_kernel
from games.bots import loading
from games.tasks import kernel


@shared_task(name="games.advance")
def advance(game_id: str, version: int) -> None:
    advance_game(UUID(game_id), version)


@shared_task(name="games.think")
def think(game_id: str, version: int) -> None:
    kernel.load_in_background()
    if not (loading.is_under_way() and wait_for_the_kernel(UUID(game_id), version)):
        advance_game(UUID(game_id), version, may_think=True)


@shared_task(name="games.warm_up")
def warm_up() -> None:
    kernel.load_in_background()
