"""Decides when a worker compiles the hard bot's kernel, and when it loads it."""

import atexit
import logging
import subprocess
import sys
import threading
from typing import Any

from celery.signals import worker_init
from django.conf import settings
from django.db import connection

from games import bots
from games.bots import loading
from games.models import Seat

logger = logging.getLogger(__name__)

_COMPILE = """
import os, pathlib, sys
if hasattr(os, "nice"):
    os.nice(10)
from games.bots import warm_up
warm_up(pathlib.Path(sys.argv[1]))
"""

_load_started = threading.Lock()  # It is never released, so only one thread is ever started.
_loading = threading.Lock()


def load() -> None:
    """Return when the kernel is ready, or has failed to load."""
    with _loading:
        if not loading.is_ready():
            logger.info("Loading the hard bots' kernel. They wait for it.")
            _fill_cache()
            bots.warm_up(settings.KERNEL_DIR)
            if loading.is_ready():
                logger.info("The hard bots' kernel is ready.")


def load_in_background() -> None:
    if not loading.is_ready() and _load_started.acquire(blocking=False):
        threading.Thread(target=load, name="kernel", daemon=True).start()


@worker_init.connect
def _prepare(sender: Any, **_: Any) -> None:
    """It is compiled ahead, but not loaded until it is needed, as it takes much memory."""
    if sender.options.get("only_queue") != "thinking" or not loading.is_installed():
        return
    if _hard_bot_is_seated():
        load_in_background()
    elif settings.COMPILE_AHEAD and not loading.is_compiled(settings.KERNEL_DIR):
        threading.Thread(target=_compile_ahead, name="kernel", daemon=True).start()


def _compile_ahead() -> None:
    with _loading:
        _fill_cache()


def _hard_bot_is_seated() -> bool:
    try:
        return Seat.objects.filter(bot__in=bots.SLOW_LEVELS, game__due_at__isnull=False).exists()
    finally:
        connection.close()


def _fill_cache() -> None:
    """Compile in a child process, as compiling here would hold the GIL for tens of seconds.

    The child's errors are ignored. `warm_up` meets them again in this process, and logs them.
    """
    command = [sys.executable, "-P", "-c", _COMPILE, str(settings.KERNEL_DIR)]
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return
    atexit.register(child.wait)
    atexit.register(child.kill)  # Registered last, so it runs first.
    child.wait()
