"""Keeps a web process's threads on one core at a time. Linux only.

Only one of them can run Python at once anyway, and they pass that turn on at every wait for the
database. Passing it from core to core costs far more CPU than on one.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

MOVE_SECONDS = 1

_allowed: set[int] = set()  # Empty unless the threads are being kept together.
_roaming: set[int] = set()


def keep_threads_together() -> None:
    if sys.platform == "linux":
        _allowed.update(os.sched_getaffinity(0))
        threading.Thread(target=_follow_the_kernel, name="cores", daemon=True).start()


def roam() -> None:
    """Let the calling thread run on any core from now on."""
    if _allowed:
        _roaming.add(threading.get_native_id())
        with suppress(OSError):
            os.sched_setaffinity(0, _allowed)


def _follow_the_kernel() -> None:
    """This thread wakes on an idle core if there is one, so two processes do not stay on one."""
    roam()
    while True:
        time.sleep(MOVE_SECONDS)
        with suppress(OSError):  # A sandbox may forbid it, and a thread may just have ended.
            here = {_current_core()}
            for thread in (int(task.name) for task in Path("/proc/self/task").iterdir()):
                os.sched_setaffinity(thread, _allowed if thread in _roaming else here)
                # So that a thread that wakes does not interrupt the one that holds the GIL.
                os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))


def _current_core() -> int:
    return int(Path("/proc/thread-self/stat").read_text().rpartition(") ")[2].split()[36])
