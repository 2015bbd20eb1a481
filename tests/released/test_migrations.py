"""A database that has run a migration never runs it again, so an edit would not reach it."""

import hashlib
import inspect
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

# A release adds its new migrations. No line here is ever changed.
SHA_256 = {
    "accounts.0001_initial": "fd616ad4339cb710c3e56c7eccfdc8ce2c7ff283b38c0e57b6ad2d619d2edce7",
    "games.0001_initial": "390f9e2e1c1aadca05742b42ec4142af961ecdd32a78572031cc68530764078b",
}


@pytest.mark.parametrize("name", SHA_256)
def test_a_released_migration_is_unchanged(name):
    migration = MigrationLoader(None).get_migration(*name.split("."))
    text = Path(inspect.getfile(type(migration))).read_text("utf-8")  # Git may have written CRLF.
    assert hashlib.sha256(text.encode()).hexdigest() == SHA_256[name]
