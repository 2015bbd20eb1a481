"""The embedded broker: kombu's memory transport, woken by a message instead of polling for one.

All that builds on Kombu's internals is here. tests/config/test_workers.py checks it.
"""

from queue import Empty
from typing import Any

from kombu.transport import memory

# How long a worker waits for a message before it checks whether it should stop.
WAIT_SECONDS = 0.25

# The queues that a worker in this process reads.
consumed: set[str] = set()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        # No other process can reach this memory, so an unread queue would only grow.
        if queue in consumed:
            super()._put(queue, message, **kwargs)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get(timeout=WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        assert self.cycle is not None
        try:
            self.cycle.get(self._deliver)
        except Empty:
            raise TimeoutError from None
