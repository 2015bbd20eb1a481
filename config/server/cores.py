"""Keeps a web process's threads on one core at a time. Linux only.

Only the thread that holds the GIL can run Python, and it hands the GIL over at every wait for the
database. Handing it to another core costs far more CPU than handing it over on the same one.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

MOVE_SECONDS = 1

_allowed: set[int] = set()  # Empty unless the threads are being kept together.
_unpinned: set[int] = set()  # The threads that may run on any core.


def keep_threads_together() -> None:
    if sys.platform == "linux":
        _allowed.update(os.sched_getaffinity(0))
        threading.Thread(target=_move_to_an_idle_core, name="cores", daemon=True).start()


def use_any_core() -> None:
    """Let the calling thread run on any core from now on."""
    if _allowed:
        _unpinned.add(threading.get_native_id())
        with suppress(OSError):
            os.sched_setaffinity(0, _allowed)


def _move_to_an_idle_core() -> None:
    """This thread wakes on an idle core if there is one, so two processes do not stay on one."""
    use_any_core()
    while True:
        time.sleep(MOVE_SECONDS)
        with suppress(OSError):  # A sandbox may forbid it, and a thread may just have ended.
            here = {_current_core()}
            for thread in (int(task.name) for task in Path("/proc/self/task").iterdir()):
                os.sched_setaffinity(thread, _allowed if thread in _unpinned else here)
                # So that a thread that wakes does not interrupt the one that holds the GIL.
                os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))


def _current_core() -> int:
    return int(Path("/proc/thread-self/stat").read_text().rpartition(") ")[2].split()[36])
