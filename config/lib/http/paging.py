"""Lists, a page at a time.

A cursor holds the last row's place, so a page skips or repeats only a row whose own place changed.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from django.core import signing
from django.db.models import Model, QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from config.lib.db.window import Window
from config.lib.http.serializers import CharField, IntegerField, QuerySerializer, read_query
from config.lib.links import link_for_caller
from config.lib.refusals import Refusal, invalid

DEFAULT_LIMIT = 50
MAX_LIMIT = 200

Row = TypeVar("Row")


class PageQuery(QuerySerializer):
    """List it in an operation's `parameters`, or extend it with the list's filters."""

    cursor = CharField(required=False, help_text="The `next_cursor` of the page before.")
    limit = IntegerField(
        default=DEFAULT_LIMIT, min_value=1, max_value=MAX_LIMIT, help_text="Rows in a page."
    )


class Page(NamedTuple, Generic[Row]):
    rows: list[Row]
    next: str | None = None
    next_cursor: str | None = None

    def response(self, present: Callable[[Row], Any] = lambda row: row) -> Response:
        results = [present(row) for row in self.rows]
        return Response({"results": results, "next": self.next, "next_cursor": self.next_cursor})


def window_of(request: Request, model: type[Model], *ordering: str) -> Window:
    query = read_query(PageQuery, request)
    if "cursor" not in query:
        return Window(None, query["limit"])
    try:
        return Window(_signer(model, ordering).unsign_object(query["cursor"]), query["limit"])
    except signing.BadSignature:
        raise wrong_cursor() from None


def paginate(request: Request, rows: QuerySet[Any, Row], *ordering: str) -> Page[Row]:
    """The page that the request asks for, in one query.

    `ordering` names fields or annotations that are never null, and unique together.
    """
    window = window_of(request, rows.model, *ordering)
    found, limit = list(window.of(rows, *ordering)), window.limit
    if len(found) <= limit:
        return Page(found)
    place = [str(_value(found[limit - 1], key)) for key in ordering]
    cursor = _signer(rows.model, ordering).sign_object(place)
    url = replace_query_param(link_for_caller(request, request.get_full_path()), "cursor", cursor)
    return Page(found[:limit], url, cursor)


def _signer(model: type[Model], ordering: tuple[str, ...]) -> signing.Signer:
    return signing.Signer(salt=f"cursor:{model._meta.label}:{ordering}")


def wrong_cursor() -> Refusal:
    return invalid("/cursor", "Not a cursor of this list. Follow `next` as given.", "wrong_cursor")


def _value(row: Any, key: str) -> Any:
    name = key.removeprefix("-")
    return row[name] if isinstance(row, dict) else attrgetter(name.replace("__", "."))(row)


@cache
def page_of(row: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The schema of a page of such rows."""
    return inline_serializer(
        f"{row.__name__.removesuffix('Serializer')}Page",
        {
            "results": row(many=True),
            "next": serializers.URLField(allow_null=True, help_text="The next page, if any."),
            "next_cursor": serializers.CharField(
                allow_null=True, help_text="Repeat the call with it as `cursor` for the next page."
            ),
        },
    )
