"""Reads REDIS_URL once for redis-py and for Kombu, which read a URL's options differently."""

import inspect
import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

import redis.connection

from config import environment as env
from config.lib.errors import CannotStart

# The options that both can honour, and the values of each.
OPTIONS = {
    "db": "[0-9]+",
    "socket_keepalive": "true|false|yes|no|1|0",
    "health_check_interval": "[0-9]+",
    "client_name": "[!-~]+",
}
TLS_OPTIONS = {
    name: "(cert_)?(none|optional|required)" if name == "ssl_cert_reqs" else ".+"
    for name in inspect.signature(redis.SSLConnection).parameters
    if name.startswith("ssl_")
}


class RedisUrl(NamedTuple):
    for_redis_py: str
    for_kombu: str
    transport_options: dict[str, Any]
    tls: dict[str, Any] | None


def read(name: str) -> RedisUrl | None:
    if not (value := env.text(name)):
        return None
    example = "redis://HOST:6379/0 (or rediss://)"
    url = env.split(name, value, example)
    numbered = re.fullmatch(r"/?[0-9]*", url.path)
    if url.scheme not in ("redis", "rediss") or not url.hostname or not numbered:
        raise env.bad_url(name, example)

    query = dict(parse_qsl(url.query))
    known = OPTIONS | TLS_OPTIONS if url.scheme == "rediss" else OPTIONS
    for option, given in query.items():
        if option not in known:
            raise CannotStart(
                f"{name} must not have the option {option!r}. It takes {', '.join(OPTIONS)}, "
                "and redis-py's ssl_ options after rediss://."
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
    plain = f"{server}/{int(query.pop('db', url.path.strip('/') or 0))}"
    full = f"{plain}?{urlencode(query)}" if query else plain
    try:
        typed = redis.connection.parse_url(full)  # type: ignore[no-untyped-call]
    except ValueError as error:  # It names the option, and not its value.
        raise CannotStart(f"{name} must have valid options: {error}") from None
    tls = {option: typed[option] for option in query if option in TLS_OPTIONS}
    return RedisUrl(full, plain, {o: typed[o] for o in query if o in OPTIONS}, tls or None)
