"""A test client that holds every response to the schema and to the API's conventions."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from django import test
from django.core.signals import setting_changed
from django.db import connections
from jsonschema import Draft4Validator, FormatChecker
from jsonschema.exceptions import best_match

from config.lib.http.json import dumps
from config.lib.http.problems import CODES
from config.lib.http.views import openapi_document

PREFIX = "/api/v1"
FORMATS = {
    "date-time": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ",
    "uuid": r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
}


class Client:
    """One device. Paths are under /api/v1, but for /healthz and whole URLs such as `next`.

    A body is sent as JSON, unless it is bytes. Calls share no state, so threads may share a client.
    """

    def __init__(self, token=None, id=None):
        self.token = token
        self.id = id

    @classmethod
    def signed_in(cls, response):
        assert response.status_code in (200, 201), response.content
        return cls(response.json()["token"], response.json()["user"]["id"])

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.request("PUT", path, body, **options)

    def patch(self, path, body=None, **options):
        return self.request("PATCH", path, body, **options)

    def delete(self, path, body=None, **options):
        return self.request("DELETE", path, body, **options)

    def request(self, method, path, body=None, headers=None, *, may_crash=False, **environ):
        if not path.startswith(("http://", "https://", "/healthz", "/readyz", PREFIX)):
            path = PREFIX + path
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body, default=str).encode()
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        client = test.Client(raise_request_exception=not may_crash)
        client.handler = _handler()
        response = client.generic(
            method, path, body, "application/json", headers=bearer | (headers or {}), **environ
        )
        check_response(method, response.wsgi_request.path_info, response)
        return response


@cache
def _handler():
    """The middleware is slow to set up, so it is kept until a setting changes."""
    return test.Client().handler


setting_changed.connect(lambda **_: _handler.cache_clear(), weak=False)


def refusal(response):
    """A problem's code, followed by its pointers if it has any: `invalid /rules/decks`."""
    assert response.status_code >= 400, response.content
    problem = response.json()
    return " ".join([problem["code"], *(error["pointer"] for error in problem.get("errors", []))])


def together(*calls):
    """Run the calls at the same moment, a thread each. The test needs `transactional_db`."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def check_response(method, path, response):
    call = f"{method} {path} -> {response.status_code}"
    content = b"" if response.streaming else response.content
    assert b"shithead" not in (response.serialize_headers() + content).lower(), f"{call} is rude"
    assert re.search("private, no-cache|no-store", response["Cache-Control"]), call
    if method == "HEAD" or (path in (f"{PREFIX}/schema", f"{PREFIX}/docs") and method == "GET"):
        return
    if response.status_code >= 400:
        _check_problem(call, response)

    operation = _operation(method, path)
    if operation is None:
        assert response.status_code in (401, 404, 405), f"{call} is not in the schema"
        return
    documented = operation["responses"].get(str(response.status_code))
    assert documented, f"{call} has a status that the schema does not list: {content[:300]}"
    if "content" not in documented:
        assert not content, f"{call} has a body that the schema does not list"
        return
    media_type = response["Content-Type"].partition(";")[0]
    assert media_type in documented["content"], f"{call} is {media_type}"
    if response.status_code >= 400:
        code = response.json()["code"]
        assert f"`{code}`" in documented["description"], f"{call}: the schema does not list {code}"
    if media_type.endswith("json") and not response.streaming:
        check_value(call, documented["content"][media_type]["schema"], response.json())


def check_value(what, schema, value):
    error = best_match(_validator(json.dumps(schema)).iter_errors(value))
    assert error is None, f"{what} breaks the schema at {error.json_path}: {error.message}"


def _check_problem(call, response):
    assert response["Content-Type"] == "application/problem+json; charset=utf-8", call
    problem = response.json()
    check_value(call, {"$ref": "#/components/schemas/Problem"}, problem)
    assert problem["status"] == response.status_code == CODES[problem["code"]].status, call
    assert problem["detail"], call
    assert bool(problem.get("errors")) == (problem["code"] == "invalid"), call
    assert all(error["pointer"][:1] in "/" for error in problem.get("errors", [])), call
    if response.status_code in (429, 503):
        assert int(response["Retry-After"]) > 0, call
    if response.status_code == 401:
        assert response["WWW-Authenticate"] == "Bearer", call


@cache
def document():
    return json.loads(dumps(openapi_document()))


@cache
def _routes():
    paths = sorted(document()["paths"].items(), key=lambda item: item[0].count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), item) for path, item in paths]


def _operation(method, path):
    item = next((item for route, item in _routes() if route.fullmatch(path)), {})
    return item.get(method.lower())


@cache
def _validator(schema):
    formats = FormatChecker([])
    for name, pattern in FORMATS.items():
        formats.checks(name)(lambda v, p=pattern: not isinstance(v, str) or re.fullmatch(p, v))
    return Draft4Validator(_strict(json.loads(schema)), format_checker=formats)


def _strict(schema):
    """OpenAPI's dialect as plain JSON Schema, with the fields that it does not name forbidden."""
    if "$ref" in schema:
        return _strict(document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    strict = dict(schema)
    if "allOf" in schema:
        [inner] = strict.pop("allOf")
        strict |= _strict(inner)
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            strict[key] = _strict(schema[key])
    if "properties" in schema:
        strict["properties"] = {name: _strict(part) for name, part in schema["properties"].items()}
        strict.setdefault("additionalProperties", False)
    if schema.get("nullable") and isinstance(strict.get("type"), str):
        strict["type"] = [strict["type"], "null"]
    return strict
