"""Django's backend, made to prepare statements, notice an outage cheaply and fail fast in one."""

import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base, operations
from django.db.backends.utils import CursorWrapper
from psycopg_pool import PoolTimeout

from config.postgres.statements import Statement

REST_SECONDS = 1.0


class Operations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """For Django's query log."""
        if isinstance(cursor, Statement):
            return sql
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = Operations

    # Shared by all threads. Without it, each queued request would wait out the pool's time-out.
    _refuse_until = 0.0

    outlives_requests = False  # Then its thread must close it before it falls idle.

    def close_if_unusable_or_obsolete(self) -> None:
        if self.outlives_requests:
            self.close_at = None
        super().close_if_unusable_or_obsolete()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if time.monotonic() < DatabaseWrapper._refuse_until:
            raise psycopg.OperationalError("no connection came a moment ago")
        try:
            while _hung_up(connection := super().get_new_connection(conn_params)):
                connection.close()
                self.pool.putconn(connection)
        except PoolTimeout:
            DatabaseWrapper._refuse_until = time.monotonic() + REST_SECONDS
            raise
        return connection

    def prepared_cursor(self, sql: str) -> CursorWrapper:
        """A cursor for one statement, which PostgreSQL plans only once. It needs no closing."""
        self.ensure_connection()
        kept = vars(self.connection).setdefault("kept_statements", {})
        if sql not in kept:
            self.validate_no_broken_transaction()
            with self.wrap_database_errors:
                kept[sql] = Statement(self.connection, sql)
        wrapped: CursorWrapper = self._prepare_cursor(kept[sql])  # type: ignore[attr-defined]
        return wrapped


def _hung_up(connection: psycopg.Connection[Any]) -> bool:
    """CONN_HEALTH_CHECKS would cost each request a round trip, and sleep after a dead one."""
    try:
        connection.pgconn.consume_input()  # The server's last words, if any.
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False
