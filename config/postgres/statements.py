"""Prepared statements, run through libpq in one call.

psycopg's cursor takes as much CPU to run a small statement as PostgreSQL does.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

import psycopg
from psycopg import adapt, errors, pq
from psycopg.types.datetime import TimestamptzLoader

_numbers = count()
# A migration has changed a column's type, or the session has lost its statements.
_STALE = (errors.FeatureNotSupported, errors.InvalidSqlStatementName)


class Statement:
    """Stands in for a cursor that runs only the `sql` it was made with.

    It lasts as long as its connection. psycopg would drop it at a rollback if it had prepared
    statements of its own, which Django turns off.
    """

    def __init__(self, connection: psycopg.Connection[Any], sql: str) -> None:
        self._connection, self._server = connection, connection.pgconn
        self._name = b"compiled_%d" % next(_numbers)
        context = psycopg.Cursor(connection)
        # Django's loader labels each time as UTC in Python, and the session is in UTC anyway.
        context.adapters.register_loader("timestamptz", TimestamptzLoader)
        self._adapter = adapt.Transformer(context)
        self._formats = [adapt.PyFormat.TEXT] * sql.count("%s")
        numbered = sql % tuple(f"${place + 1}" for place in range(len(self._formats)))
        self._check(self._server.prepare(self._name, numbered.encode()))
        self._has_loaders = False

    def execute(self, sql: str, params: Sequence[Any]) -> None:
        values: Any = self._adapter.dump_sequence(params, self._formats)
        idle = self._server.transaction_status == pq.TransactionStatus.IDLE
        if idle and not self._connection.autocommit:
            self._check(self._server.exec_(b"BEGIN"))
        self._result = self._check(self._server.exec_prepared(self._name, values))

    def fetchall(self) -> list[tuple[Any, ...]]:
        self._adapter.set_pgresult(self._result, set_loaders=not self._has_loaders)
        self._has_loaders = True
        return self._adapter.load_rows(0, self._result.ntuples, tuple)

    def _check(self, result: pq.abc.PGresult) -> pq.abc.PGresult:
        if result.status != pq.ExecStatus.FATAL_ERROR:
            return result
        if self._server.status == pq.ConnStatus.BAD:  # It may not have said why.
            raise psycopg.OperationalError(result.get_error_message())
        error = errors.error_from_result(result)
        if isinstance(error, _STALE):
            self._server.finish()  # The next connection prepares afresh.
            raise psycopg.OperationalError(str(error))
        raise error
