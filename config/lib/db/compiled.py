"""The few statements that every move makes, compiled once.

Building a statement costs the ORM several times more than running it. Use these only where a
profile asks for it: they lean on Django's compiler, and send no model signals.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field, Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """`list(rows().filter(field=key))`. It follows `select_related`, `defer` and locks."""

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
        self.places = info["select_fields"]
        self.names = [columns[place].target.attname for place in self.places]
        self.pk_place = self.places[self.names.index(self.model._meta.pk.attname)]
        self.related = {
            _cache_name(related): _Builder(related, columns)
            for related in info.get("related_klass_infos", ())
        }

    def build(self, row: list[Any]) -> Any:
        if row[self.pk_place] is None:  # An outer join found nothing.
            return None
        instance = self.model.__new__(self.model)
        vars(instance).update(zip(self.names, map(row.__getitem__, self.places), strict=True))
        instance._state = state = ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        state.fields_cache = {name: other.build(row) for name, other in self.related.items()}
        return instance


def _cache_name(related: dict[str, Any]) -> str:
    field = related["field"]
    return str((field.remote_field if related["reverse"] else field).cache_name)


class Write(NamedTuple):
    sql: str
    values: list[Any]


def update(instance: Model, names: Sequence[str]) -> None:
    run(updating(instance, names))


def upsert(rows: Sequence[Model], unique: tuple[str, ...]) -> None:
    run(upserting(rows, unique))


def updating(instance: Model, names: Sequence[str]) -> Write:
    """`instance.save(update_fields=names)`, for a row that is known to exist."""
    sql, fields = _update_sql(type(instance), tuple(names))
    return Write(sql, _values([instance], fields))


def inserting(row: Model) -> Write:
    """For a new row whose generated id nobody needs."""
    sql, fields = _insert_sql(type(row))
    return Write(sql, _values([row], fields))


def upserting(rows: Sequence[Model], unique: tuple[str, ...]) -> Write | None:
    """`bulk_create` that overwrites any row with the same `unique` columns, and sets no ids."""
    if not rows:
        return None
    sql, fields = _upsert_sql(type(rows[0]), len(rows), unique)
    return Write(sql, _values(rows, fields))


def run(*writes: Write | None) -> None:
    """PostgreSQL takes them in one trip, so each must write to a table of its own."""
    connection = connections[DEFAULT_DB_ALIAS]
    given = [write for write in writes if write]
    if len(given) > 1 and connection.vendor == "postgresql":
        joined = _joined(*(write.sql for write in given))
        given = [Write(joined, [value for write in given for value in write.values])]
    for sql, values in given:
        with _cursor(connection, sql) as cursor:
            cursor.execute(sql, values)


def _values(rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        each.get_db_prep_save(getattr(row, each.attname), connection)
        for row in rows
        for each in fields
    ]


@cache
def _joined(*statements: str) -> str:
    *earlier, last = statements
    named = ", ".join(f"done_{number} AS ({sql})" for number, sql in enumerate(earlier))
    return f"WITH {named} {last}"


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
def _upsert_sql(
    model: type[Model], rows: int, unique: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    insert, fields = _insert_sql(model)
    more = f", ({', '.join(['%s'] * len(fields))})" * (rows - 1)
    others = [field.column for field in fields if field.column not in unique]
    changes = ", ".join(f'"{column}" = excluded."{column}"' for column in others)
    return f"{insert}{more} ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {changes}", fields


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
