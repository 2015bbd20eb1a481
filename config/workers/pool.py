"""The threads that run tasks, and the timer that holds a task until its countdown ends."""

import logging
import threading
from queue import SimpleQueue
from typing import Any

from celery.concurrency.base import BasePool, apply_target
from celery.utils import timer2

logger = logging.getLogger("config.background.pool")  # The released name.


class Timer(timer2.Timer):
    """Celery's timer sleeps through a new, earlier entry for up to a second. This one wakes."""

    not_empty: threading.Condition
    schedule: Any
    scheduler: Any

    def _next_entry(self) -> None:
        with self.not_empty:
            delay, entry = next(self.scheduler)
            if entry is None:
                self.not_empty.wait(delay or 1.0)
                return
        self.schedule.apply_entry(entry)

    def stop(self) -> None:
        """Drop what is waiting. The thread is a daemon, and is not worth waiting a second for."""
        with self.not_empty:
            for scheduled in self.schedule.queue:
                scheduled.entry.cancel()


class Pool(BasePool):
    """Takes a task only when a thread is free, so a backlog stays where other workers can get it.

    The threads are daemons, so that a long task cannot keep the process from ending.
    """

    Timer = Timer
    body_can_be_buffer = True
    signal_safe = False

    def on_start(self) -> None:
        self._free = threading.Semaphore(self.limit)
        self._tasks: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        for _ in range(self.limit):
            threading.Thread(target=self._work, name="task", daemon=True).start()

    def on_apply(
        self,
        target: Any,
        args: Any = None,
        kwargs: Any = None,
        callback: Any = None,
        accept_callback: Any = None,
        **_: Any,
    ) -> None:
        self._free.acquire()
        self._tasks.put((target, args, kwargs, callback, accept_callback))

    def on_stop(self) -> None:
        """Wait for the tasks that are running."""
        for _ in range(self.limit):
            self._free.acquire()
        self._free.release(self.limit)

    def _work(self) -> None:
        while True:
            task = self._tasks.get()
            try:
                apply_target(*task)
            except BaseException:
                logger.exception("A task broke out of Celery's own error handling")
            finally:
                self._free.release()
