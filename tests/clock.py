"""The one way to pass time in the quick tests. Tests get it from the fixture `clock`."""

from datetime import timedelta

from django.utils import timezone

import accounts.tasks  # noqa: F401
import games.tasks.notify  # noqa: F401 (Importing registers their tasks.)
import leagues.tasks  # noqa: F401
from config.celery import app
from games.actions.outages import note_web_alive
from games.models import Presence
from games.tasks.sweep import sweep

# A game's turns are left out, since a test delivers those one by one with `Table.work`.
TASKS_THAT_RUN = (
    "accounts.",
    "leagues.",
    "games.route_pushes",
    "games.send_pushes",
    "games.send_webhooks",
)


class Clock:
    """Time stands still, on a whole second, until the test moves it. Spans are `timedelta`'s."""

    def __init__(self, time_machine, tasks):
        self._time_machine, self.tasks = time_machine, tasks
        time_machine.move_to(self.now.replace(microsecond=0) + timedelta(seconds=1), tick=False)
        note_web_alive()

    @property
    def now(self):
        return timezone.now()

    def in_(self, **span):
        """A time from now, as the API writes it."""
        return (self.now + timedelta(**span)).strftime("%Y-%m-%dT%H:%M:%SZ")

    def move_to(self, moment):
        """The web process is up until then, and no worker runs."""
        note_web_alive()
        self._time_machine.shift(moment - self.now)
        Presence.objects.update(seen_at=moment)

    def passes(self, **span):
        self.move_to(self.now + timedelta(**span))

    def outage(self, **span):
        """No web process is alive from now until `note_web_alive`, or until more time passes."""
        self._time_machine.shift(timedelta(**span))

    def after(self, **span):
        """Let time pass, then sweep as beat would, and run all that follows."""
        self.passes(**span)
        sweep()
        self.run_tasks()

    def run_tasks(self):
        while self.run_one_task():
            pass

    def run_one_task(self):
        """False if there is none."""
        for index, (name, arguments, _) in enumerate(self.tasks):
            if name.startswith(TASKS_THAT_RUN):
                del self.tasks[index]
                app.tasks[name](*arguments)
                return True
        return False
