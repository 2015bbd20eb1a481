"""The OpenAPI schema, in the plain shapes that client generators handle well."""

import copy
import json
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema_field
from rest_framework import serializers

from config.lib.http.problems import CODES, MEDIA_TYPE, RETRY_STATUSES, TITLES, document
from config.lib.refusals import Refusal

Field = serializers.Field[Any, Any, Any, Any]

_PHRASES = {200: "OK", 201: "Created", 202: "Accepted", 204: "No Content", **TITLES}
_problem_members: dict[str, Field] = {}


@extend_schema_field({"type": "number"})
class NumberField(serializers.FloatField):
    """With the format `double`, a generated Dart client could not read a whole number in a map."""


class FieldErrorSerializer(serializers.Serializer[Any]):
    pointer = serializers.CharField(
        help_text="A JSON pointer into the body, or `/name` for a query parameter."
    )
    detail = serializers.CharField()
    code = serializers.CharField(help_text="What is wrong, for an app to word in its own language.")
    params = serializers.DictField(
        child=NumberField(), help_text="The numbers in `detail`, by name, such as `max_length`."
    )


class ProblemSerializer(serializers.Serializer[Any]):
    """Why a request was refused (RFC 9457)."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()

    def get_fields(self) -> dict[str, Field]:
        # These are not declared above, since apps add codes and every serializer has an `errors`.
        return super().get_fields() | {
            "code": serializers.ChoiceField(
                list(CODES), help_text="What a program should branch on."
            ),
            "detail": serializers.CharField(help_text="What a person can act on."),
            "errors": FieldErrorSerializer(many=True, required=False, help_text="With `invalid`."),
            **copy.deepcopy(_problem_members),
        }


def add_problem_member(name: str, field: Field) -> None:
    """Document a member that an app's problems carry. The field must not be required."""
    _problem_members[name] = field


def problems(*codes: str) -> dict[Any, OpenApiResponse]:
    """The error responses for these codes, to spread into `extend_schema(responses=…)`."""
    lines: dict[int, list[str]] = {}
    for code in codes:
        lines.setdefault(CODES[code].status, []).append(_explain(code))
    return {
        (status, MEDIA_TYPE): OpenApiResponse(ProblemSerializer, "\n".join(explained))
        for status, explained in lines.items()
    }


def _explain(code: str) -> str:
    return f"- `{code}`: {CODES[code].meaning}"


class AutoSchema(openapi.AutoSchema):
    """Adds the errors and the header that follow from an operation's shape."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        problem = self.resolve_serializer(ProblemSerializer(), "response").ref
        responses = operation["responses"]
        for code in self._common_codes(operation):
            response = responses.setdefault(
                str(CODES[code].status),
                {"content": {MEDIA_TYPE: {"schema": problem}}, "description": ""},
            )
            if _explain(code) not in response["description"]:
                response["description"] = f"{response['description']}\n{_explain(code)}".strip()
        for status, response in responses.items():
            response["description"] = response["description"] or _PHRASES[int(status)]
            if status in map(str, RETRY_STATUSES):
                response["headers"] = {
                    "Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}
                }
        operation["responses"] = dict(sorted(responses.items()))
        return operation

    def get_override_parameters(self) -> list[Any]:
        if not self._takes_a_key():
            return []
        view: Any = self.view
        about = "Makes the call safe to send again. A random UUID will do."
        if view.min_key_length > 1:
            about += f" It is a secret of {view.min_key_length} characters or more."
        return [OpenApiParameter("Idempotency-Key", location="header", description=about)]

    def _takes_a_key(self) -> bool:
        return self.method in getattr(self.view, "keyed_methods", ())

    def _common_codes(self, operation: dict[str, Any]) -> list[str]:
        places = {parameter["in"] for parameter in operation.get("parameters", [])}
        has_body = self.method in ("POST", "PUT", "PATCH")
        closed_to_bots = self.method not in getattr(self.view, "bot_methods", ())
        takes_a_token = any(operation.get("security", []))
        open_to_suspended = self.method in getattr(self.view, "open_to_suspended", ())
        applies = {
            "malformed": True,
            "invalid": has_body or bool(places - {"path"}),
            "not_authenticated": takes_a_token,
            "suspended": takes_a_token and not open_to_suspended,
            "forbidden": takes_a_token and closed_to_bots,
            "not_found": "path" in places,
            "request_timeout": has_body,
            "too_large": has_body,
            "key_reused": self._takes_a_key(),
            "rate_limited": bool(self.view.get_throttles()),
            "server_error": True,
            "unavailable": True,
        }
        return [code for code, applied in applies.items() if applied]


def adapt_for_generators(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    _simplify(result)
    for component in result["components"]["schemas"].values():
        for name, field in component.get("properties", {}).items():
            if name not in component.get("required", ()):
                _keep_optional(field)
    _show_problems(result)
    return result


def _keep_optional(field: dict[str, Any]) -> None:
    """Let a generated client leave out a field that it never set."""
    if "default" in field and (default := field.pop("default")) != "":
        # Generators make a field with a default a required one, or send the default themselves.
        word = default if isinstance(default, str) else json.dumps(default)
        field["description"] = f"{field.get('description', '')} Default: `{word}`.".strip()
    if "additionalProperties" in field:
        # Else it starts as an empty map, and `powers: {}` takes every power away. For Java
        # `nullable` is enough, but Dart starts with null only when the map is inside `allOf`.
        values = field.pop("additionalProperties")
        field["nullable"] = True
        field["allOf"] = [{"type": "object", "additionalProperties": values, "nullable": True}]


def _show_problems(result: dict[str, Any]) -> None:
    """Give each error response an example of the first code that it lists."""
    examples = result["components"].setdefault("examples", {})
    for path in result["paths"].values():
        for operation in path.values():
            for response in operation["responses"].values():
                listed = (code for code in CODES if _explain(code) in response["description"])
                if code := next(listed, None):
                    examples[code] = {"value": document(Refusal(code, CODES[code].meaning))}
                    reference = {"$ref": f"#/components/examples/{code}"}
                    response["content"][MEDIA_TYPE]["examples"] = {code: reference}


def _simplify(node: Any) -> None:
    if isinstance(node, list):
        for item in node:
            _simplify(item)
    if not isinstance(node, dict):
        return
    if isinstance(node.get("enum"), list):
        # A generated enum fails to decode the first word that is added to it.
        words = ", ".join(f"`{word}`" for word in node.pop("enum") if word not in (None, ""))
        node["description"] = f"{node.get('description', '')} Known values: {words}.".strip()
        node.pop("x-spec-enum-id", None)
    if node.get("oneOf", [])[1:] == [{"type": "string", "maxLength": 0}]:
        # A string with a format that may also be blank: say only that it is a string.
        node.update(node.pop("oneOf")[0])
        node.pop("format", None)
        node.pop("pattern", None)
    if len(node.get("allOf", ())) == 1:
        if node.get("nullable"):
            node["type"] = "object"  # OpenAPI 3.0.3 ignores `nullable` without a type beside it.
        else:
            reference = node["allOf"][0]
            node.clear()
            node.update(reference)
    for key, child in node.items():
        if key not in ("example", "examples"):
            _simplify(child)
