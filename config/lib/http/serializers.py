"""Strict reading of bodies and query strings."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request


class RequestSerializer(serializers.Serializer[Any]):
    """A body, or an object in one. Unknown fields are refused; a null optional one is absent.

    In a PATCH a null reaches the field, which clears the value if it has `allow_null`.
    """

    default_error_messages = {"invalid": "Must be an object."}

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return super().to_internal_value(data)
        known = {name: field for name, field in self.fields.items() if not field.read_only}
        errors: dict[str, Any] = {}
        if unknown := [name for name in data if name not in known]:
            hint = f"The fields are: {', '.join(known)}." if known else "This call takes none."
            errors = {name: [f"Unknown field. {hint}"] for name in unknown}
        keep_nulls = self.root.partial
        given = {
            name: data[name]
            for name, field in known.items()
            if name in data and (data[name] is not None or keep_nulls or field.required)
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


class QuerySerializer(serializers.Serializer[Any]):
    """A query string. Its values are text, an empty one is absent, and unknown ones are ignored."""


@cache
def _reader(
    serializer: type[serializers.Serializer[Any]], partial: bool
) -> serializers.Serializer[Any]:
    """Shared by all requests, as making one copies every field. So it must keep no state."""
    return serializer(partial=partial)


def read_body(serializer: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    return dict(_reader(serializer, request.method == "PATCH").run_validation(request.data))


def read_no_body(request: Request) -> None:
    """Refuse any field sent to a call that takes none."""
    if request.data:
        read_body(RequestSerializer, request)


def read_query(serializer: type[QuerySerializer], request: Request) -> dict[str, Any]:
    given = {name: text for name, text in request.query_params.items() if text}
    return dict(_reader(serializer, False).run_validation(given))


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


class ChoiceField(serializers.ChoiceField):
    """One of a set of words. The schema documents it as a string, so that the set may grow."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str) or data not in self.choice_strings_to_values:
            raise serializers.ValidationError(
                f"Must be one of: {', '.join(self.choice_strings_to_values)}."
            )
        return super().to_internal_value(data)
