"""Fills PostgreSQL from SQLite. Django's dumpdata would round every time to the millisecond."""

import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from config.lib.startup import lift_time_limits, refuse_newer, set_up_database

SOURCE = "sqlite"


def copy_from_sqlite(file: Path) -> int:
    """Copy everything or nothing, and say how many rows there were."""
    try:
        with TemporaryDirectory() as folder, ExitStack() as opened:
            opened.callback(_open(file).close)
            if _is_older(file):
                opened.callback(_open(_migrated_copy(file, Path(folder))).close)
            set_up_database()
            return _copy_tables()
    except (DatabaseError, sqlite3.Error) as error:
        reason = str(error).partition("\n")[0]
        raise click.ClickException(f"Nothing was copied from {file}: {reason}") from None


def _open(file: Path) -> BaseDatabaseWrapper:
    source = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[SOURCE] = connections.configure_settings(source)["default"]
    connections[SOURCE] = connections.create_connection(SOURCE)
    return connections[SOURCE]


def _is_older(file: Path) -> bool:
    refuse_newer(connections[SOURCE], str(file), any_app=True)
    loader = MigrationLoader(connections[SOURCE])
    if ("games", "0001_initial") not in loader.applied_migrations:
        raise DatabaseError("it is not a database of this server")
    return bool(loader.disk_migrations.keys() - loader.applied_migrations.keys())


def _migrated_copy(file: Path, folder: Path) -> Path:
    copy = folder / "db.sqlite3"
    with closing(sqlite3.connect(file)) as old, closing(sqlite3.connect(copy)) as new:
        old.backup(new)
    # In a process of its own, as a migration's queries go to the default database.
    env = os.environ | {"DATABASE_URL": "", "SHITHEAD_DATA_DIR": str(folder)}
    if subprocess.call([sys.executable, "-P", "-m", "django", "migrate", "-v0"], env=env):
        raise DatabaseError("it is from an older version, and a copy could not be migrated")
    return copy


def _copy_tables() -> int:
    models = apps.get_models(include_auto_created=True)
    tables = {model._meta.db_table: model for model in models if not model._meta.proxy}
    lift_time_limits()
    with transaction.atomic(SOURCE), transaction.atomic(), connection.cursor() as cursor:
        if get_user_model().objects.exists() or apps.get_model("games.Game").objects.exists():
            raise click.ClickException("The database of DATABASE_URL is in use. Name an empty one.")
        # Migrations and an idle server make rows too, such as permissions. The file's replace them.
        cursor.execute(f"TRUNCATE {', '.join(map(connection.ops.quote_name, tables))}")
        rows = sum(_copy(model, cursor) for model in tables.values())
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
    return rows


def _copy(model: type[Model], cursor: Any) -> int:
    quote, fields = connection.ops.quote_name, model._meta.concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(f.attname for f in fields))
    with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in values])
    return int(cursor.rowcount)
