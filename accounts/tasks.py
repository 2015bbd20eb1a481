from uuid import UUID

from celery import shared_task

from accounts.actions import errands, expiry, jobs


@shared_task(name="accounts.run_errand")
def run_errand(label: str, errand_id: int, attempts: int) -> None:
    errands.run(label, errand_id, attempts)


@shared_task(name="accounts.run_job")
def run_job(ticket: str) -> None:
    jobs.run(UUID(ticket))


@shared_task(name="accounts.forget_expired")
def forget_expired() -> None:
    expiry.forget_expired()
