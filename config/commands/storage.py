"""The commands that copy the embedded database. Their imports are late, for a quick `--help`."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to a new FILE, even while the server runs."""
    from django.db import connection

    from config.lib.startup import set_up_django

    set_up_django()
    if connection.vendor != "sqlite":
        raise click.ClickException("DATABASE_URL is set. Back PostgreSQL up with pg_dump.")
    source = Path(connection.settings_dict["NAME"])
    if not source.exists():
        raise click.ClickException(f"There is no database at {source}. Check SHITHEAD_DATA_DIR.")
    try:
        os.close(os.open(file, os.O_CREAT | os.O_EXCL, 0o600))  # It holds everyone's cards.
    except OSError as error:
        raise click.ClickException(f"Cannot create {file}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(file)) as copy:
            live.backup(copy)
    except sqlite3.Error as error:
        file.unlink()
        raise click.ClickException(f"Cannot copy {source} to {file}: {error}.") from None
    click.echo(f"Copied {source} to {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_sqlite(file: Path) -> None:
    """Copy a SQLite FILE into the empty PostgreSQL database of DATABASE_URL."""
    from django.db import connection

    from config.lib.startup import set_up_django

    set_up_django()
    if connection.vendor != "postgresql":
        raise click.ClickException("Set DATABASE_URL to the PostgreSQL database to fill.")

    from config.commands.importing import copy_from_sqlite

    click.echo(f"Copied {copy_from_sqlite(file):,} rows from {file}")
