"""All that builds on Celery's internals. tests/config/test_workers.py checks each piece."""

import logging
import socket
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import kombu.transport.redis
from celery import beat
from celery.concurrency.thread import TaskPool
from celery.worker import WorkController, consumer, state
from redis import ResponseError

from config.celery import app
from config.lib import redis
from config.lib.queues import QUEUES, enqueue
from config.workers import memory

logger = logging.getLogger(__name__)

# Only a worker drops an expired task, so with none running, beat's tasks would fill Redis.
MAX_WAITING = 5000
SENT_BETWEEN_LOOKS = 100

# A task ends this wait at once, so it only sets how often an idle worker asks again. The option
# `polling_interval` would also make the worker sleep for that long.
kombu.transport.redis.Transport.brpop_timeout = 6


class Scheduler(beat.Scheduler):
    """Keeps no file, so any number may run, and sends nothing while Redis is away."""

    producer: Any = None  # Celery's own would block until the broker answers.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._room: Counter[str] = Counter()  # By queue: the tasks to send before the next look.
        super().__init__(*args, **kwargs)

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early, and spends that time in a busy loop."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        queue = entry.options["queue"]
        if self._room[queue] <= 0:
            waiting: Any = redis.attempt(lambda client: client.llen(queue))
            self._room[queue] = min(MAX_WAITING - (waiting or 0), SENT_BETWEEN_LOOKS)
        if self._room[queue] > 0:
            self._room[queue] -= 1
            enqueue(entry.task, *entry.args, **entry.options)


class Pool(TaskPool):
    """Takes a task only when a thread is free, so that other workers can get the rest."""

    executor: ThreadPoolExecutor

    def on_start(self) -> None:
        self._free = threading.Semaphore(self.limit)

    def on_apply(self, *args: Any, **kwargs: Any) -> None:
        self._free.acquire()
        try:
            super().on_apply(*args, **kwargs).f.add_done_callback(self._finished)
        except RuntimeError:  # A countdown ended after the pool stopped. The sweep repeats it.
            self._free.release()

    def on_stop(self) -> None:
        self.executor.shutdown()  # Celery's own would cancel a task that it has just taken.

    def _finished(self, task: Future[object]) -> None:
        self._free.release()
        if error := task.exception():
            logger.error("A task broke out of Celery's own error handling", exc_info=error)


class Consumer(consumer.Consumer):
    controller: Any
    task_consumer: Any

    def loop_args(self) -> Any:
        # Celery keeps the choice of queues on the app, which all workers here share.
        mine = self.controller.options["only_queue"]
        self.task_consumer.queues = [q for q in self.task_consumer.queues if q.name == mine]
        return super().loop_args()

    def ensure_connected(self, conn: Any) -> Any:
        """Try every two seconds. Celery backs off to thirty, and the games would wait with it."""

        def report(error: Exception, interval: float) -> None:
            if interval < 2:
                logger.warning("%s is waiting for Redis: %s", self.hostname, error)

        return conn.ensure_connection(
            report, interval_start=1, interval_step=1, interval_max=2, callback=state.maybe_shutdown
        )

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        super().on_connection_error_after_connected(exc)
        if isinstance(exc, ResponseError):  # Connecting again succeeds at once, so this would spin.
            time.sleep(1)


def worker_for(queue: str) -> WorkController:
    """A worker for one queue, which can share its process with others."""
    memory.consumed.add(queue)
    app.conf.worker_enable_remote_control = False  # It costs each queue a thread and a connection.
    return WorkController(
        app=app,
        hostname=f"{queue}@{socket.gethostname()}",
        only_queue=queue,
        pool_cls=Pool,
        concurrency=QUEUES[queue],
        prefetch_multiplier=0,  # No limit, as a worker at its limit sleeps for seconds. See `Pool`.
        timer_precision=0.02,  # How late a countdown may end. The default is a second.
        consumer_cls=Consumer,
        use_eventloop=False,  # There is one event loop to a process.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )


def stop_workers() -> None:
    """Each worker in this process sees this exit status, and shuts down in its own thread."""
    state.should_stop = 0  # type: ignore[assignment]
