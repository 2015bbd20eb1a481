"""A database that has run a migration never runs it again, so an edit would not reach it."""

import hashlib
import inspect
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

# A release adds its new migrations to this file. No line there is ever changed.
LINES = Path(__file__).with_name("migrations.sha256").read_text().splitlines()
SHA_256 = {name: checksum for checksum, name in map(str.split, LINES)}


@pytest.mark.parametrize("name", SHA_256)
def test_a_released_migration_is_unchanged(name):
    migration = MigrationLoader(None).get_migration(*name.split("."))
    text = Path(inspect.getfile(type(migration))).read_text("utf-8")  # Git may have written CRLF.
    assert hashlib.sha256(text.encode()).hexdigest() == SHA_256[name]
