"""What a command does before its real work. Each step fails with one line, as `CannotStart`."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from importlib import import_module
from logging.config import dictConfig

import django
import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from config.lib import data_folder
from config.lib.db.postgres.connection import NO_LIMITS, Connection
from config.lib.errors import CannotStart

MIGRATION_LOCK = int.from_bytes(b"migrate")


def load_settings() -> None:
    """Load the settings and set logging up. The apps would double the memory that this takes."""
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        import_module(module)
    except ModuleNotFoundError as error:
        raise CannotStart(f"Cannot load DJANGO_SETTINGS_MODULE {module!r}: {error}.") from None
    dictConfig(settings.LOGGING)


def set_up_django() -> None:
    """Load the settings and the apps."""
    load_settings()
    django.setup()


def set_up_database() -> None:
    """Set Django up, reach the database and bring its tables up to date."""
    set_up_django()
    name = connection.settings_dict["NAME"]
    with migration_lock():
        try:
            lift_time_limits()
            refuse_newer(connection, f"The database {name}")
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise CannotStart(f"Cannot migrate the database {name}: {_first_line(error)}") from None
        finally:
            connection.close()
            if connection.vendor == "postgresql":
                # Or it would lend that connection again, without the limits.
                connection.close_pool()  # type: ignore[attr-defined]


def refuse_newer(database: BaseDatabaseWrapper, name: str, *, any_app: bool = False) -> None:
    """This version would ignore the tables and columns that it does not know."""
    loader = MigrationLoader(database)
    unknown = sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys())
    if newer := [".".join(key) for key in unknown if any_app or key[0] in loader.migrated_apps]:
        raise CannotStart(
            f"{name} is from a newer version: this one lacks the migration {newer[0]}. Upgrade."
        )


def lift_time_limits() -> None:
    """Let this thread's connection do slow work, such as building an index."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        connection.connection.set_limits(NO_LIMITS)


def migration_lock() -> AbstractContextManager[object]:
    """Two migrations at once crash. Either kind of lock ends with the process that holds it."""
    return _advisory_lock() if connection.vendor == "postgresql" else _file_lock()


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """The lock belongs to a transaction, as a pooler may lend the session to someone else."""
    with ExitStack() as stack:
        try:
            # Not from the pool, which hides the reason for a failure behind its time-out.
            holder = Connection.connect(**connection.get_connection_params(), autocommit=True)
            stack.callback(holder.close)
            holder.set_limits(NO_LIMITS)
            holder.autocommit = False
            # Waiting inside a query would deadlock with a migration's CREATE INDEX CONCURRENTLY.
            ask = "SELECT pg_try_advisory_xact_lock(%s)"
            while holder.execute(ask, [MIGRATION_LOCK]).fetchone() != (True,):
                holder.rollback()  # The process that migrates may need the pooler's session.
                time.sleep(0.1)
        except psycopg.Error as error:
            reason = _first_line(error)
            raise CannotStart(f"Cannot reach the database of DATABASE_URL: {reason}") from None
        yield


def _file_lock() -> AbstractContextManager[object]:
    data_folder.require_writable(settings.DATA_DIR)
    path = settings.DATA_DIR / "migrate.lock"
    try:
        return FileLock(path).acquire()
    except OSError as error:
        raise CannotStart(f"Cannot lock {path}: {error.strerror}.") from None


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split())
