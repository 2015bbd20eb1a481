from celery import shared_task

from moderation.actions import stored_names
from moderation.actions.tally import tally


@shared_task(name="moderation.check_stored_names")
def check_stored_names() -> None:
    stored_names.check_a_batch()


@shared_task(name="moderation.tally")
def tally_the_day() -> None:
    tally()
