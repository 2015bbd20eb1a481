"""Races that come out the same every time. The test needs `transactional_db`."""

from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from unittest.mock import patch

from django.db import connection, connections

_HOLDS_SOMEONE_UP = """
    SELECT EXISTS (
        SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))
    )
"""


def every_race():
    """Yield a `Race` for each place where one call can be interrupted by another.

    for race in every_race():
        table = Table(ada)
        joined, left = race(partial(table.join, bob), partial(ada.post, f"{table.path}/leave"))
    """
    for place in count():
        yield (race := Race(place))
        if not race.interrupted:
            return


class Race:
    """Stops the first call before a statement or a commit, and makes the second in a thread.

    The first goes on when the second has ended, or is waiting for one of its locks.
    """

    def __init__(self, place):
        self.places_left, self.interrupted = place, False

    def __call__(self, first, second):
        commit = connection.commit
        with ThreadPoolExecutor(1) as self.thread:
            self.second = second
            with (
                connection.execute_wrapper(self._step),
                patch.object(connections["default"], "commit", lambda: self._step(commit)),
            ):
                answer = first()
            return answer, self.started.result() if self.interrupted else second()

    def _step(self, call, *arguments):
        # On SQLite a transaction has the database to itself, so nothing happens within one.
        if connection.vendor == "postgresql" or connection.get_autocommit():
            if self.places_left == 0:
                self._interrupt()
            self.places_left -= 1
        return call(*arguments)

    def _interrupt(self):
        self.interrupted, self.started = True, self.thread.submit(self._make_second)
        while not wait([self.started], timeout=0.01).done:
            if connection.vendor == "postgresql":
                [waiting] = connection.connection.execute(_HOLDS_SOMEONE_UP).fetchone()
                if waiting:
                    return

    def _make_second(self):
        try:
            return self.second()
        finally:
            connections.close_all()
