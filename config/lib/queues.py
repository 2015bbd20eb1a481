"""The Celery app, its queues, and the one way to send it a task."""

import logging
import os
import sys
from functools import cache
from typing import Any

from celery import Celery, Task
from django import db
from kombu import Queue
from kombu.exceptions import OperationalError
from kombu.pools import ProducerPool
from redis import RedisError

from config.lib.redis import TIMEOUT_SECONDS, breaker

logger = logging.getLogger(__name__)

# Each queue, and how many threads of its own it gets in a worker.
QUEUES = {
    "games": 4,  # Bot turns, time-outs and the sweep.
    "unattended": 1,  # Bot turns that nobody waits for.
    "thinking": min(4, max(1, (os.cpu_count() or 1) - 1)),  # CPU-bound, so it leaves a core free.
    "analysis": 1,  # Long jobs.
    "push": 36,  # Enough for every service to hang at once; see games/notify/lanes.py.
    "mail": 2,
}


class BaseTask(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self.run(*args, **kwargs)
        except (db.OperationalError, db.InterfaceError) as error:
            # An outage is no bug, so it needs no traceback. The sweep repeats what was due.
            logger.warning("The database is unavailable to %s: %s", self.name, error)
            return None


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_path = sys.path.copy()
app = Celery("config", task_cls=BaseTask)
sys.path[:] = _path  # Celery puts the current folder first, where any file could shadow a module.

app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue="games",
    task_ignore_result=True,
)


def enqueue(
    name: str,
    *args: object,
    countdown: float = 0,
    queue: str = "games",
    expires: float | None = None,
) -> bool:
    """Send a task if the broker takes it promptly, and say whether it did."""
    if breaker.tripped:
        return False
    try:
        with _producers().acquire(block=True, timeout=TIMEOUT_SECONDS) as producer:
            app.send_task(
                name,
                args,
                countdown=countdown if countdown > 0 else None,
                expires=expires,
                queue=queue,
                producer=producer,
                retry=False,
                ignore_result=True,
                add_to_parent=False,
            )
    except (OperationalError, RedisError, OSError) as error:
        breaker.trip(error)
    except Exception:
        logger.exception("Could not send the task %s", name)
    else:
        return True
    return False


@cache
def _producers() -> ProducerPool:
    """Connections that give up at once. A worker's own connection waits longer."""
    connection = app.connection_for_write(
        transport_options={
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "max_retries": 0,
        }
    )
    return ProducerPool(connection.Pool(limit=32), limit=32)
