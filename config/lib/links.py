"""Links to this server. The public URL decides them, as anyone can choose a request's Host."""

from django.conf import settings
from django.http import HttpRequest


def link_to(path: str) -> str:
    """The path alone, if the server has no public URL."""
    return f"{settings.PUBLIC_URL or ''}{path}"


def link_for_caller(request: HttpRequest, path: str) -> str:
    """A whole URL even with no public one. It may hold the request's Host, so never store it."""
    return link_to(path) if settings.PUBLIC_URL else request.build_absolute_uri(path)
