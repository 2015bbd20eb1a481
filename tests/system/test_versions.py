"""A database from another version of the server."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.system.test_operating import History, succeeds
from tests.system.test_starting import refusal

pytestmark = pytest.mark.first_start

NEWER = """
INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2040-01-01')
"""
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


def write(deployment, sql):
    url = deployment.env.get("DATABASE_URL")
    opened = psycopg.connect(url) if url else sqlite3.connect(deployment.data / "db.sqlite3")
    with closing(opened) as connection:
        connection.execute(sql)
        connection.commit()


def test_a_newer_file_is_not_imported_and_nothing_changes(embedded, postgres):
    succeeds(embedded.run("manage", "migrate"))
    write(embedded, NEWER.replace("games", "leagues"))  # Even a whole new app is noticed.
    embedded.env["DATABASE_URL"] = postgres.new_database()
    line = refusal(embedded.run("import-sqlite", embedded.data / "db.sqlite3"))
    assert "newer version" in line
    assert "leagues.9999_later" in line
    assert embedded.query(TABLES) == []


def test_a_file_that_is_not_ours_is_not_imported_and_nothing_changes(production):
    file = production.folder / "other"
    for content in ("", "Not a database. " * 100):
        file.write_text(content)
        assert "not a database" in refusal(production.run("import-sqlite", file))
    assert production.query(TABLES) == []


def test_an_older_file_is_imported_where_a_server_has_run_and_is_left_as_it_was(embedded, postgres):
    history = History(embedded.serve("--no-worker"))
    embedded.web.stop()
    succeeds(embedded.run("manage", "migrate", "sessions", "zero"))
    file = embedded.data / "db.sqlite3"
    before = file.read_bytes()

    embedded.env["DATABASE_URL"] = postgres.new_database()
    embedded.serve().web.stop()
    succeeds(embedded.run("import-sqlite", file))
    assert file.read_bytes() == before
    history.assert_carries_on(embedded)


def test_no_process_starts_on_a_newer_database(deployment, redis):
    deployment.env["REDIS_URL"] = redis.url
    succeeds(deployment.run("manage", "migrate"))
    write(deployment, NEWER)
    for command in (["serve", "--port", 0], ["worker"]):
        assert "newer version" in refusal(deployment.run(*command))
