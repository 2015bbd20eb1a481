"""Reads settings from the environment, and says in one line what is wrong with a bad one."""

import os
import re
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url

from config.lib.errors import CannotStart

SWITCHES = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


def text(name: str) -> str | None:
    """An empty value counts as unset, because compose files pass those on."""
    return os.environ.get(name, "").strip() or None


def words(name: str) -> list[str]:
    return (text(name) or "").replace(",", " ").split()


def choice(name: str, options: list[str], default: str) -> str:
    value = text(name) or default
    if value.lower() not in options:
        raise CannotStart(f"{name} must be one of {', '.join(options)}, not {value!r}.")
    return value.lower()


def switch(name: str, default: bool) -> bool:
    return SWITCHES[choice(name, list(SWITCHES), "on" if default else "off")]


def number(name: str, default: int, *, least: int, most: int) -> int:
    value = text(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,12}", value) or not least <= int(value) <= most:
        raise CannotStart(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def proxies(name: str, if_https: str, public_url: str | None) -> int:
    """No guess is safe: too few gives all callers one address, and too many lets them forge one."""
    if text(name) or not (public_url or "").startswith("https:"):
        return number(name, 0, least=0, most=10)
    if not text(if_https):
        raise CannotStart(
            f"The public URL is https, so a proxy stands in front. Set {name} to how many do, "
            "usually 1. Otherwise all callers would share the proxy's address and its rate limits."
        )
    return number(if_https, 0, least=0, most=10)


def origin(name: str) -> str | None:
    value = text(name)
    return _origin(name, value) if value else None


def origins(name: str) -> list[str]:
    return [word if word == "*" else _origin(name, word) for word in words(name)]


def domain(url: str | None) -> str | None:
    """The URL's host, unless it is an IP address or a bare name such as localhost."""
    host = (urlsplit(url or "").hostname or "").rstrip(".")
    return host if re.fullmatch(r"[^:]+\.[^.0-9][^.]*", host) else None


def postgres(name: str) -> dict[str, Any] | None:
    if not (value := text(name)):
        return None
    example = "postgres://USER:PASSWORD@HOST:5432/DATABASE"
    url = split(name, value, example)
    if url.scheme not in ("postgres", "postgresql") or not url.path.strip("/"):
        raise bad_url(name, example)
    return dict(dj_database_url.parse(value))


def mail_server(name: str) -> SplitResult | None:
    if not (value := text(name)):
        return None
    example = "smtp+starttls://USER:PASSWORD@HOST:587 (or smtp://, smtps://, console://)"
    url = split(name, value, example)
    if url.scheme != "console" and (url.scheme not in SMTP_PORTS or not url.hostname):
        raise bad_url(name, example)
    return url


def credentials(url: SplitResult) -> tuple[str, str]:
    return unquote(url.username or ""), unquote(url.password or "")


def _origin(name: str, value: str) -> str:
    example = "https://cards.example.com, with no path"
    url = split(name, value, example)
    if not url.hostname or value.rstrip("/").lower() != f"{url.scheme}://{url.netloc}".lower():
        raise bad_url(name, example)
    return value.rstrip("/").lower()


def split(name: str, value: str, example: str) -> SplitResult:
    try:
        url = urlsplit(value)
        _ = url.port  # Only reading the port checks it.
    except ValueError:
        raise bad_url(name, example) from None
    return url


def bad_url(name: str, example: str) -> CannotStart:
    # The value stays out of the message, as a URL may hold a password.
    return CannotStart(f"{name} must look like {example}.")
