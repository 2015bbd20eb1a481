"""What the sweep does for accounts. When nothing is due, it only reads."""

from accounts.actions import jobs, notices


def sweep_accounts() -> None:
    jobs.sweep()
    notices.sweep()
