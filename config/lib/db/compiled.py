"""The few statements that every move makes, compiled once.

Building a statement costs the ORM several times more than running it. Use these only where a
profile asks for it: they lean on Django's compiler, and send no model signals.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field, Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """`list(rows().filter(field=key))`. It follows foreign keys, `defer` and locks."""

    def __init__(self, rows: Callable[[], QuerySet[M]], field: str) -> None:
        self._rows, self._field = rows, field
        self._select: _Select | None = None

    def all(self, key: object) -> list[M]:
        # Compiled at first use, as a lock can only be asked for inside a transaction.
        self._select = self._select or _Select(self._rows(), self._field, key)
        return self._select.run(key)

    def first(self, key: object) -> M | None:
        return next(iter(self.all(key)), None)


class _Select:
    def __init__(self, rows: QuerySet[Any], field: str, key: object) -> None:
        compiler: Any = rows.filter(**{field: key}).query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, params = compiler.as_sql()
        assert len(params) == 1, "The key must be the only parameter."
        columns = [column for column, *_ in compiler.select]
        self.key_field: Any = rows.model._meta.get_field(field)
        self.converters = compiler.get_converters(columns).items()
        self.builder = _Builder(compiler.klass_info, columns)

    def run(self, key: object) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        with _cursor(connection, self.sql) as cursor:
            cursor.execute(self.sql, [self.key_field.get_db_prep_value(key, connection)])
            rows = [list(row) for row in cursor.fetchall()]
        for index, (converters, column) in self.converters:
            for row in rows:
                for convert in converters:
                    row[index] = convert(row[index], column, connection)
        return [self.builder.build(row) for row in rows]


class _Builder:
    """Makes an instance as unpickling does, which skips the slow `Model.__init__`."""

    def __init__(self, info: dict[str, Any], columns: list[Any]) -> None:
        self.model = info["model"]
        self.places = {columns[i].target.attname: i for i in info["select_fields"]}
        self.pk_place = self.places[self.model._meta.pk.attname]
        self.related = {
            related["field"].name: _Builder(related, columns)
            for related in info.get("related_klass_infos", ())
        }

    def build(self, row: list[Any]) -> Any:
        if row[self.pk_place] is None:  # An outer join found nothing.
            return None
        instance = self.model.__new__(self.model)
        vars(instance).update({name: row[place] for name, place in self.places.items()})
        instance._state = state = ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        state.fields_cache = {name: other.build(row) for name, other in self.related.items()}
        return instance


def update(instance: Model, names: Sequence[str], *, and_insert: Model | None = None) -> None:
    """`instance.save(update_fields=names)`, for a row that is known to exist.

    `and_insert` is a new row whose generated id nobody needs. PostgreSQL takes both in one trip.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(type(instance), tuple(names))
    values = _values(connection, instance, fields)
    if and_insert is not None:
        insert, fields = _insert_sql(type(and_insert))
        inserted = _values(connection, and_insert, fields)
        if connection.vendor == "postgresql":
            sql, values = _joined(sql, insert), values + inserted
        else:
            _write(connection, insert, inserted)
    _write(connection, sql, values)


def _values(connection: Any, instance: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    return [each.get_db_prep_save(getattr(instance, each.attname), connection) for each in fields]


def _write(connection: Any, sql: str, values: list[Any]) -> None:
    with _cursor(connection, sql) as cursor:
        cursor.execute(sql, values)


@cache
def _joined(first: str, second: str) -> str:
    return f"WITH done AS ({first}) {second}"


def _cursor(connection: Any, sql: str) -> Any:
    postgres = connection.vendor == "postgresql"
    return nullcontext(connection.prepared_cursor(sql)) if postgres else connection.cursor()


@cache
def _insert_sql(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    _require_plain(fields, adding=True)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})', fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    fields, key = [by_name[name] for name in dict.fromkeys(names)], model._meta.pk
    _require_plain(fields, adding=False)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s'
    return sql, [*fields, key]


def _require_plain(fields: Sequence[Any], *, adding: bool) -> None:
    """Values are written as the instance holds them, which is wrong for a field that makes one."""
    for field in fields:
        if type(field) in (models.DateTimeField, models.DateField, models.TimeField):
            makes_one = field.auto_now or (field.auto_now_add and adding)
        else:
            makes_one = type(field).pre_save is not Field.pre_save
        if makes_one or field.generated or field.db_default is not models.NOT_PROVIDED:
            raise TypeError(f"{field} needs pre_save or a value from the database. Use the ORM.")
