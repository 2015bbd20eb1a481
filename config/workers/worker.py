"""A Celery worker for one queue, made to share its process with others."""

import logging
import socket
import time
from typing import Any

from celery.worker import WorkController, consumer, state
from redis import ResponseError

from config.celery import app
from config.lib.queues import QUEUES
from config.workers import memory
from config.workers.pool import Pool

logger = logging.getLogger("config.background.worker")  # The released name.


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
    memory.consumed.add(queue)
    app.conf.worker_enable_remote_control = False  # It costs each queue a thread and a connection.
    return WorkController(
        app=app,
        hostname=f"{queue}@{socket.gethostname()}",
        only_queue=queue,
        pool_cls=Pool,
        concurrency=QUEUES[queue],
        prefetch_multiplier=0,  # No limit, as a worker at its limit sleeps for seconds. See `Pool`.
        consumer_cls=Consumer,
        use_eventloop=False,  # There is one event loop to a process.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
