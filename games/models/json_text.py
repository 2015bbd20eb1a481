"""JSON in a text column, for what every move reads or writes and no query looks into."""

from typing import Any

import orjson
from django.db import models


class JsonTextField(models.Field):
    """PostgreSQL would take a `jsonb` apart, compress it and rebuild it at every move."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else orjson.loads(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else orjson.dumps(value).decode()

    # For `dumpdata` and `loaddata`. No value of these fields is a bare string.

    def value_to_string(self, obj: models.Model) -> str:
        return orjson.dumps(self.value_from_object(obj)).decode()

    def to_python(self, value: Any) -> Any:
        return orjson.loads(value) if isinstance(value, str) else value
