"""Django's backend, made to prepare statements, notice an outage cheaply and fail fast in one."""

import time
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base, operations
from django.db.backends.utils import CursorWrapper
from psycopg import errors
from psycopg.types.datetime import TimestamptzLoader
from psycopg_pool import PoolTimeout

from config.lib.db.postgres.connection import Connection

REST_SECONDS = 1.0


class PreparingCursor(psycopg.Cursor[Any]):
    """Binds on the server, so psycopg prepares its statements. The ORM's cursor does neither."""

    def execute(self, *args: Any, **kwargs: Any) -> Self:
        try:
            return super().execute(*args, **kwargs)
        except (errors.FeatureNotSupported, errors.InvalidSqlStatementName) as error:
            # A migration has changed a column's type, or the session has lost its statements.
            self.connection.close()
            raise psycopg.OperationalError(str(error)) from error


class Operations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """For Django's query log. psycopg does not keep the text of a prepared statement."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = Operations

    # Shared by all threads. Without it, each queued request would wait out the pool's time-out.
    _refuse_until = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return Connection.connect(**conn_params, autocommit=True)
        if time.monotonic() < DatabaseWrapper._refuse_until:
            raise psycopg.OperationalError("the pool had no connection a moment ago")
        try:
            while _hung_up(connection := super().get_new_connection(conn_params)):
                connection.close()
                self.pool.putconn(connection)
        except PoolTimeout:
            DatabaseWrapper._refuse_until = time.monotonic() + REST_SECONDS
            raise
        return connection

    def chunked_cursor(self) -> CursorWrapper:
        self.ensure_connection()
        return self.cursor() if self.connection.through_pooler else super().chunked_cursor()

    def prepared_cursor(self, sql: str) -> CursorWrapper:
        """A cursor for one statement, which PostgreSQL plans only once. Do not close it."""
        self.ensure_connection()
        if self.connection.through_pooler:
            return self.cursor()
        # A new cursor would look up how to convert each column, which doubles the CPU.
        kept = vars(self.connection).setdefault("kept_cursors", {})
        if sql not in kept:
            kept[sql] = PreparingCursor(self.connection)
            # Django's loader labels each time as UTC in Python, and the session is in UTC anyway.
            kept[sql].adapters.register_loader("timestamptz", TimestamptzLoader)
        return (self.make_debug_cursor if self.queries_logged else self.make_cursor)(kept[sql])


def _hung_up(connection: psycopg.Connection[Any]) -> bool:
    """CONN_HEALTH_CHECKS would cost each request a round trip, and sleep after a dead one."""
    try:
        connection.pgconn.consume_input()  # The first read may only get a closing message.
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False
