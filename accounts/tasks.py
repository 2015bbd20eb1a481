import logging
from uuid import UUID

from celery import shared_task
from django.db import OperationalError

from accounts.actions import addresses, deletion, jobs, notices, reset_mail
from config.lib import rate_limits

logger = logging.getLogger(__name__)


# SMTP's errors are all OSErrors.
@shared_task(
    name="accounts.send_reset_mail",
    autoretry_for=(OSError, OperationalError),
    retry_backoff=5,
    retry_jitter=False,  # Celery's jitter may shorten every wait to nothing.
    max_retries=4,
)
def send_reset_mail(email: str) -> None:
    reset_mail.send(email)


@shared_task(name="accounts.send_address_notice")
def send_address_notice(address: str) -> None:
    """If the rate limit or the mail server refuses the notice, the sweep retries it."""
    if notices.unsent(address).exists() and not rate_limits.wait_after(
        "address_notices", address.lower()
    ):
        try:
            notices.send(address)
        except OSError as error:
            logger.warning("A notice of a changed address must wait: %s", type(error).__name__)


@shared_task(name="accounts.run_job")
def run_job(ticket: str) -> None:
    jobs.run(UUID(ticket))


@shared_task(name="accounts.finish_deletions")
def finish_deletions() -> None:
    addresses.forget_replaced()
    deletion.finish_deletions()
