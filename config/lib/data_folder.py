"""The folder that holds the SQLite database, the generated secret key and the compiled kernel."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from config.lib.errors import CannotStart


def data_dir() -> Path:
    return _folder("SHITHEAD_DATA_DIR", platformdirs.user_data_path("shithead", appauthor=False))


def kernel_dir() -> Path:
    return _folder("SHITHEAD_KERNEL_DIR", data_dir() / "kernel")


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable, "").strip() or default).expanduser().absolute()


def require_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CannotStart(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set SHITHEAD_DATA_DIR to a folder that you can write to."
        ) from None


def secret_key(folder: Path) -> str:
    """The key that all processes on this folder share, made by whichever starts first."""
    path = folder / "secret_key"
    try:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a closed folder)
            require_writable(folder)
            _create(path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise CannotStart(f"Cannot keep the secret key in {path} ({error.strerror}).") from None
    if not key:
        raise CannotStart(f"The secret key in {path} is empty. Delete the file to get a new one.")
    return key


def _create(path: Path) -> None:
    # A link appears whole and never replaces a file, so a race has exactly one winner.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:  # Its mode is 0600.
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
