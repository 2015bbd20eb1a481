"""Reads REDIS_URL once for redis-py and for Kombu, which read a URL's options differently."""

import inspect
import re
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode

import redis.connection

from config import environment as env
from config.lib.errors import CannotStart

# The options that both can honour, and the values of each.
OPTIONS = {
    "db": "[0-9]+",
    "health_check_interval": "[0-9]+",
    "client_name": "[!-~]+",
}
TCP_OPTIONS = OPTIONS | {"socket_keepalive": "true|false|yes|no|1|0"}
TLS_OPTIONS = {
    name: "(cert_)?(none|optional|required)" if name == "ssl_cert_reqs" else ".+"
    for name in inspect.signature(redis.SSLConnection).parameters
    if name.startswith("ssl_")
}
SCHEMES = {"unix": OPTIONS, "redis": TCP_OPTIONS, "rediss": TCP_OPTIONS | TLS_OPTIONS}


class RedisUrl(NamedTuple):
    for_redis_py: str
    for_kombu: str
    transport_options: dict[str, Any]
    tls: dict[str, Any] | None


def read(name: str) -> RedisUrl | None:
    if not (value := env.text(name)):
        return None
    example = "redis://HOST:6379/0 (or rediss://, or unix:///PATH)"
    url = env.split(name, value, example)
    if not _names_a_server(url):
        raise env.bad_url(name, example)

    query = dict(parse_qsl(url.query))
    known = SCHEMES[url.scheme]
    for option, given in query.items():
        if option not in known:
            raise CannotStart(
                f"{name} must not have the option {option!r}. It takes {', '.join(OPTIONS)}, "
                "socket_keepalive over TCP, and redis-py's ssl_ options after rediss://."
            )
        if not re.fullmatch(known[option], given, re.IGNORECASE | re.DOTALL):
            raise CannotStart(f"{name} must have {option} match {known[option]}.")
    if url.scheme == "rediss":
        # By default Kombu accepts any certificate, and redis-py does not know its CERT_REQUIRED.
        query["ssl_cert_reqs"] = (
            query.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        )

    # Quoted afresh, as Kombu would take a semicolon for the start of a second URL.
    login = ":".join(quote(part, safe="") for part in env.credentials(url))
    server = f"{url.scheme}://{login}@{url.netloc.rpartition('@')[2]}".replace("//:@", "//")
    if url.scheme == "unix":
        server += quote(unquote(url.path))
        db = int(query.pop("db", 0))
        for_kombu = f"redis+socket{server.removeprefix('unix')}?virtual_host={db}"
        full = f"{server}?{urlencode(query | {'db': db})}"
    else:
        for_kombu = f"{server}/{int(query.pop('db', url.path.strip('/') or 0))}"
        full = f"{for_kombu}?{urlencode(query)}" if query else for_kombu
    try:
        typed = redis.connection.parse_url(full)  # type: ignore[no-untyped-call]
    except ValueError as error:  # It names the option, and not its value.
        raise CannotStart(f"{name} must have valid options: {error}") from None
    tls = {option: typed[option] for option in query if option in TLS_OPTIONS}
    return RedisUrl(full, for_kombu, {o: typed[o] for o in query if o in TCP_OPTIONS}, tls or None)


def _names_a_server(url: SplitResult) -> bool:
    if url.scheme == "unix":
        return bool(url.path.strip("/")) and not url.hostname
    return url.scheme in SCHEMES and bool(url.hostname and re.fullmatch(r"/?[0-9]*", url.path))
