"""Strict reading of bodies and query strings."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail
from rest_framework.request import Request
from rest_framework.settings import api_settings

from config.lib.refusals import FieldError, Refusal, invalid_fields, pointer_to

MAX_ERRORS = 50
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")


class RequestSerializer(serializers.Serializer[Any]):
    """A body, or an object in one. Unknown fields are refused.

    Generated clients send null, `[]` or `{}` for what was never set, so in an optional field these
    count as absent. A field in `as_sent` is given its empty value, and in a PATCH its null.
    """

    as_sent: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()  # Exactly one of these fields must be given.
    default_error_messages = {"invalid": "Must be an object."}

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return super().to_internal_value(data)
        known = {name: field for name, field in self.fields.items() if not field.read_only}
        errors: dict[str, Any] = {}
        if unknown := [name for name in data if name not in known]:
            hint = f"The fields are: {', '.join(known)}." if known else "This call takes none."
            detail = ErrorDetail(f"Unknown field. {hint}", "unknown_field")
            errors = {name: [detail] for name in unknown}
        given = {
            name: data[name]
            for name, field in known.items()
            if name in data and not self._is_unset(name, field, data[name])
        }
        try:
            value = super().to_internal_value(given)
        except serializers.ValidationError as error:
            raise serializers.ValidationError(
                errors | serializers.as_serializer_error(error)
            ) from None
        if errors:
            raise serializers.ValidationError(errors)
        return value

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if self.one_of and len(attrs.keys() & self.one_of) != 1:
            fields = " or ".join(f"`{name}`" for name in self.one_of)
            raise serializers.ValidationError({self.one_of[0]: f"Send either {fields}."}, "one_of")
        return attrs

    def _is_unset(self, name: str, field: Any, value: Any) -> bool:
        if value or (field.required and not self.root.partial):
            return False
        if name in self.as_sent:
            return value is None and not self.root.partial
        if isinstance(field, serializers.ListField | serializers.ListSerializer):
            return value in (None, [])
        if isinstance(field, serializers.DictField | serializers.Serializer):
            return value in (None, {})
        return value is None


class QuerySerializer(serializers.Serializer[Any]):
    """A query string. Its values are text, an empty one is absent, and unknown ones are ignored."""


@cache
def _reader(
    serializer: type[serializers.Serializer[Any]], partial: bool
) -> serializers.Serializer[Any]:
    """Shared by all requests, as making one copies every field. So it must keep no state."""
    return serializer(partial=partial)


def read(reader: serializers.Serializer[Any], data: Any) -> dict[str, Any]:
    try:
        return dict(reader.run_validation(data))
    except serializers.ValidationError as error:
        raise refuse_fields(error, reader) from None


def read_body(serializer: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    return read(_reader(serializer, request.method == "PATCH"), request.data)


def read_no_body(request: Request) -> None:
    """Refuse any field sent to a call that takes none."""
    if request.data:
        read_body(RequestSerializer, request)


def read_query(serializer: type[QuerySerializer], request: Request) -> dict[str, Any]:
    given = {name: text for name, text in request.query_params.items() if text}
    return read(_reader(serializer, False), given)


def refuse_fields(error: serializers.ValidationError, reader: object = None) -> Refusal:
    return invalid_fields(list(islice(_field_errors(error.detail, reader, ""), MAX_ERRORS)))


def _field_errors(detail: Any, field: Any, pointer: str) -> Iterator[FieldError]:
    """Walk the fields beside their errors, since only a field knows the bound that was broken."""
    if isinstance(detail, ErrorDetail):
        code = detail.code or "invalid"
        bound = getattr(field, code, None) if code in _BOUNDS else None
        yield FieldError(pointer, str(detail), code, {} if bound is None else {code: bound})
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        message = isinstance(key, int) and isinstance(inner, str)
        if message or key == api_settings.NON_FIELD_ERRORS_KEY:
            yield from _field_errors(inner, field, pointer)
        else:
            part = getattr(field, "child", None) or getattr(field, "fields", {}).get(key)
            yield from _field_errors(inner, part, pointer_to(pointer, key))


class _Strict(serializers.Field[Any, Any, Any, Any]):
    """Refuses the other types of JSON, which DRF would convert. In a query, all values are text."""

    json_types: tuple[type, ...] = (str,)

    def to_internal_value(self, data: Any) -> Any:
        allowed = (str,) if isinstance(self.root, QuerySerializer) else self.json_types
        if type(data) not in allowed:
            self.fail("invalid")
        return super().to_internal_value(data)


class CharField(_Strict, serializers.CharField):
    default_error_messages = {"invalid": "Must be a string."}


class IntegerField(_Strict, serializers.IntegerField):
    json_types = (int, float)
    default_error_messages = {"invalid": "Must be a whole number."}


class FloatField(_Strict, serializers.FloatField):
    json_types = (int, float)
    default_error_messages = {"invalid": "Must be a number."}


class BooleanField(_Strict, serializers.BooleanField):
    json_types = (bool,)
    default_error_messages = {"invalid": "Must be true or false."}


class UUIDField(_Strict, serializers.UUIDField):
    pass


class ListField(serializers.ListField):
    """Refuses a list that is too long at once. DRF would read every item first."""

    def run_child_validation(self, data: Any) -> Any:
        return super().run_child_validation(self.check_length(data))

    def check_length(self, data: list[Any]) -> list[Any]:
        if self.max_length is not None and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return data


class ChoiceField(serializers.ChoiceField):
    """One of a set of words. The schema documents it as a string, so that the set may grow."""

    def to_internal_value(self, data: Any) -> Any:
        if data == "" and self.allow_blank:
            return data
        if not isinstance(data, str) or data not in self.choice_strings_to_values:
            raise serializers.ValidationError(
                f"Must be one of: {', '.join(self.choice_strings_to_values)}.", "invalid_choice"
            )
        return super().to_internal_value(data)
