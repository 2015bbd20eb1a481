"""One compiled kernel for all the tests and their servers, as compiling it takes a while."""

import fcntl
import shutil
import sys

from games.bots import loading
from tests.system.deployments import CHECKOUT

# It is kept between runs. Each Python has its own, as CI tests two at once.
DATA_DIR = CHECKOUT / ".pytest_cache" / f"data-{sys.implementation.cache_tag}"


def load():
    """A second test process waits for the first one's compile."""
    DATA_DIR.mkdir(parents=True, exist_ok=True)
    with (DATA_DIR / "kernel.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        loading.warm_up(DATA_DIR / "kernel")
    assert loading.is_ready()


def copy_to(deployment):
    """Spare a server its own compile."""
    if loading.is_installed():
        load()
        shutil.copytree(DATA_DIR / "kernel", deployment.data / "kernel", dirs_exist_ok=True)
