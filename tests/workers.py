"""Stands in for the broker, the workers and the passing of time."""

from datetime import timedelta

from django.utils import timezone

import accounts.tasks  # noqa: F401 (Importing registers the tasks.)
from config.celery import app
from games.tasks.turns import sweep


class Workers:
    """Holds the accounts' tasks until a test runs them."""

    def __init__(self, monkeypatch):
        self.queue, self.ahead = [], timedelta()
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + self.ahead)
        monkeypatch.setattr(app, "send_task", self._take)

    def _take(self, name, arguments, **options):
        if name.startswith("accounts."):
            self.queue.append((name, arguments))

    def run_one(self):
        name, arguments = self.queue.pop(0)
        app.tasks[name](*arguments)

    def run(self):
        while self.queue:
            self.run_one()

    def after(self, **time):
        """Let time pass, then sweep and run all that follows."""
        self.ahead += timedelta(**time)
        sweep()
        self.run()
