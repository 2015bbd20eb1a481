from celery import shared_task

from games.notify import delivery, notices, routing
from games.notify.channels import expo, mail, webhook


@shared_task(name="games.route_pushes")
def route_pushes() -> None:
    routing.route_due()


@shared_task(name="games.send_pushes")
def send_pushes(service: str) -> None:
    delivery.send_due(service)


@shared_task(name="games.send_webhooks")
def send_webhooks() -> None:
    webhook.send_due()


@shared_task(name="games.send_digests")
def send_digests() -> None:
    mail.send_due()


@shared_task(name="games.tidy_notifications")
def tidy_notifications() -> None:
    notices.forget_old()
    webhook.forget_expired()
    while expo.check_receipts():
        pass
