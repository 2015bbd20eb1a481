"""Loads the play-out kernel on request, so that only processes that use it pay for it."""

import hashlib
import logging
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

logger = logging.getLogger(__name__)

NOT_INSTALLED = "Numba is not installed. It has no build for some machines, such as Intel Macs."

_lock = threading.Lock()
_finished = threading.Event()
_ready = threading.Event()


@cache
def is_installed() -> bool:
    return find_spec("numba") is not None


def warm_up(cache_dir: Path) -> None:
    """Compile the kernel, or load it from `cache_dir`. A failure is logged, never raised."""
    with _lock:
        try:
            if not _ready.is_set():
                _load(cache_dir)
                _ready.set()
        except Exception:
            logger.exception("The play-out kernel did not load: hard bots will play as normal.")
        finally:
            _finished.set()


def is_ready() -> bool:
    return _ready.is_set()


def is_under_way() -> bool:
    """Whether it is yet to load, or to fail."""
    return is_installed() and not (is_ready() or _finished.is_set())


def is_compiled(cache_dir: Path) -> bool:
    return (cache_dir / _fingerprint() / "whole").exists()


def wait_until_ready(timeout: float = 300) -> None:
    """Wait for a `warm_up` in another thread, and raise `RuntimeError` if it does not succeed."""
    _finished.wait(timeout)
    if not is_ready():
        raise RuntimeError("The play-out kernel is not loaded: warm_up failed or was not called.")


def _load(cache_dir: Path) -> None:
    import numba

    numba.config.CACHE_DIR = str(cache_dir / _fingerprint())  # type: ignore[attr-defined]

    from games.bots import search

    search.compile_kernel()
    with suppress(OSError):  # Numba too does without a folder that it cannot write to.
        (cache_dir / _fingerprint() / "whole").touch()


def _fingerprint() -> str:
    """Hash the kernel's sources, to name its cache directory.

    Numba notices a change to a cached function's own file, but not to the files that it uses.
    """
    bots = Path(__file__).parent
    sources = [*sorted(bots.glob("kernel/*.py")), bots.parent / "engine" / "rules.py"]
    versions = f"{sys.implementation.cache_tag} {version('numba')}".encode()
    return hashlib.sha256(versions.join(path.read_bytes() for path in sources)).hexdigest()[:16]
