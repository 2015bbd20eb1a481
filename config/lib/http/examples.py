"""An operation's examples in the schema."""

from typing import Any

import orjson
from drf_spectacular.utils import OpenApiExample

from config.lib.http.json import dumps


def asks(body: Any) -> OpenApiExample:
    return OpenApiExample("Request", orjson.loads(dumps(body)), request_only=True)


def answers(body: Any) -> OpenApiExample:
    return OpenApiExample("Answer", orjson.loads(dumps(body)), response_only=True)


def lists(*rows: Any) -> OpenApiExample:
    return answers({"results": rows, "next": None, "next_cursor": None})
