from celery import shared_task

from config.lib.queues import enqueue
from games.actions import guests


@shared_task(name="games.delete_abandoned_guests")
def delete_abandoned_guests() -> None:
    if guests.delete_abandoned_guests():
        enqueue("games.delete_abandoned_guests", countdown=1)
