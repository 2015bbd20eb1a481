"""Starts workers and beat as threads, and stops them in bounded time."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable
from typing import Self

import click
from celery.beat import Service

from config.celery import app
from config.workers.internals import Scheduler, stop_workers, worker_for

# What a running task gets to finish in. One that is cut off rolls back, and the sweep repeats it.
GRACE_SECONDS = 3.5
EXIT_SECONDS = 0.5


class Background:
    """Leaving it also ends the process, a moment later at the latest."""

    def __init__(self, queues: Iterable[str] = (), *, beat: bool = False) -> None:
        self._workers = [self._thread(queue, worker_for(queue).start) for queue in queues]
        self._beat = Service(app, scheduler_cls=Scheduler) if beat else None  # type: ignore[arg-type]
        self._deadline: float | None = None
        self._failed: str | None = None

    def __enter__(self) -> Self:
        for worker in self._workers:
            worker.start()
        if self._beat:
            self._thread("beat", self._beat.start).start()
        return self

    def ask_to_stop(self) -> None:
        if self._deadline is None:
            self._deadline = time.monotonic() + GRACE_SECONDS
            stop_workers()
            if self._beat:
                self._beat.stop()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.ask_to_stop()
        assert self._deadline is not None
        for worker in self._workers:
            worker.join(max(0, self._deadline - time.monotonic()))
        # Python waits for every executor's threads as it exits, even for one that is stuck.
        failed = self._failed or (error.code if isinstance(error, SystemExit) else error)
        exit_anyway = threading.Timer(EXIT_SECONDS, os._exit, [1 if failed else 0])
        exit_anyway.daemon = True
        exit_anyway.start()
        if self._failed:
            raise click.ClickException(f"The {self._failed} thread stopped. The log says why.")

    def _thread(self, name: str, run: Callable[[], object]) -> threading.Thread:
        def run_or_end_the_process() -> None:
            try:
                run()
            finally:
                # A process that lives on without a worker looks healthy, and nobody restarts it.
                if self._deadline is None and self._failed is None:
                    self._failed = name
                    os.kill(os.getpid(), signal.SIGTERM)

        return threading.Thread(target=run_or_end_the_process, name=name, daemon=True)
