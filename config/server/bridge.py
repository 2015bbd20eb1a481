"""The web entry point. A request gets a thread only once its whole body has arrived.

It then goes to Django's WSGI handler, which costs less for each request than the ASGI one. The
thread returns the whole answer, with two exceptions: an event stream runs on the event loop, and a
download gets a thread for each part, as does a stream that resumes from far back.
"""

import asyncio
import io
import string
import sys
from contextlib import closing, suppress
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote_from_bytes

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from accounts.api.authentication import bearer_token
from config.lib.http.client_socket import socket_of
from config.lib.http.downloads import Download
from config.lib.http.handlers import too_large
from config.lib.http.middleware import REFUSAL
from config.lib.http.pools import Pool, pool_for
from config.lib.refusals import Refusal
from config.server import presence, request_pools
from games.live.connections import Connection, EventStream, open_streams

django = WSGIHandler()

FRAMING = (b"content-length", b"transfer-encoding")


class Answer(NamedTuple):
    start: dict[str, Any]
    body: bytes | EventStream | Download


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await _start_and_stop(receive, send)
    elif scope["type"] == "http":
        presence.keep_reporting()  # For a server that sends no lifespan events.
        with suppress(ConnectionAbortedError):
            await _serve(scope, receive, send)


async def _start_and_stop(receive: Any, send: Any) -> None:
    await receive()
    await asyncio.to_thread(presence.keep_reporting().wait)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def _serve(scope: Any, receive: Any, send: Any) -> None:
    try:
        environ = _environ(scope, await _read_body(scope, receive))
        start, body = await _ask_django(pool_for(scope["method"], scope["path"]), environ)
        if isinstance(body, EventStream):
            connection = Connection(body, send, socket_of(scope))
            with open_streams.admit(connection):
                await send(start)
                del environ, start, body  # A stream may stay for days, and there are thousands.
                owner = str(connection.subscriber.owner)
                await connection.run(receive, partial(request_pools.run, Pool.RESUMES, owner))
            return
    except Refusal as refusal:
        # The middleware gives the refusal its CORS headers, its request id and its line in the log.
        start, body = await _ask_django(Pool.WEB, _environ(scope, b"") | {REFUSAL: refusal})
    await send(start)
    if isinstance(body, Download):
        await _send_parts(body, receive, send)
    else:
        await send({"type": "http.response.body", "body": body})


async def _send_parts(download: Download, receive: Any, send: Any) -> None:
    """If a part fails, the server drops the connection, so no client takes the file for whole."""
    hang_up = asyncio.create_task(receive())
    try:
        while not hang_up.done():
            part = await request_pools.run(Pool.EXPORTS, "", download.next_part)
            await send({"type": "http.response.body", "body": part, "more_body": bool(part)})
            if not part:
                break
    finally:
        hang_up.cancel()


async def _ask_django(pool: Pool, environ: dict[str, Any]) -> Answer:
    caller = bearer_token(environ.get("HTTP_AUTHORIZATION", "")) or environ["PATH_INFO"]
    return await request_pools.run(pool, caller, partial(_answer, environ))


async def _read_body(scope: Any, receive: Any) -> bytes:
    _check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
    body = bytearray()
    try:
        async with asyncio.timeout(settings.BODY_SECONDS):
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionAbortedError
                body += message.get("body", b"")
                _check_size(len(body))
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        detail = f"The body did not arrive within {settings.BODY_SECONDS} seconds. Send it again."
        raise Refusal("request_timeout", detail) from None


def _check_size(size: int) -> None:
    if size > settings.MAX_BODY_BYTES:
        raise too_large()


def _environ(scope: Any, body: bytes) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": quote_from_bytes(scope["query_string"], string.punctuation),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        text = value.decode("latin-1")
        if name == b"content-type":
            # Django crashes on odd parameters, such as charset=hex, and no view needs any.
            environ["CONTENT_TYPE"] = text.partition(";")[0]
        # WSGI spells `-` as `_`, so X_Forwarded_For would pass for the header that a proxy sets.
        elif name not in FRAMING and b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            separator = "; " if name == b"cookie" else ","
            environ[key] = environ[key] + separator + text if key in environ else text
    return environ


def _answer(environ: dict[str, Any]) -> Answer:
    start: dict[str, Any] = {}

    def start_response(status: str, headers: Any, exc_info: Any = None) -> Any:
        encoded = [(key.lower().encode(), text.strip().encode("latin-1")) for key, text in headers]
        start.update(type="http.response.start", status=int(status[:3]), headers=encoded)

    # Closing the response tells Django that the request has finished.
    with closing(django(environ, start_response)) as response:
        if environ["REQUEST_METHOD"] == "HEAD":
            return Answer(start, b"")
        if isinstance(response, EventStream | Download):
            return Answer(start, response)
        return Answer(start, b"".join(response))
