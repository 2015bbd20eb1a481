from celery import shared_task

from config.lib.queues import enqueue
from games.actions import packing


@shared_task(name="games.pack")
def pack() -> None:
    if packing.pack_for_a_while():
        # The pause leaves most of a core to others. Beat begins again if this is dropped.
        enqueue("games.pack", countdown=packing.RUN_SECONDS, queue="unattended", expires=5)
