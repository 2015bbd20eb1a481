"""The web server: uvicorn, on a socket that is bound before anything slow is done."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from config.lib.errors import CannotStart
from config.server.protocol import MAX_HEAD_BYTES, HttpProtocol

# What a request under way gets to finish in, once the server is told to stop.
GRACE_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0])  # IPv4 first.
        return socket.create_server(address, family=family, backlog=2048)
    except (socket.gaierror, UnicodeError):
        raise CannotStart(f"Cannot listen on {host!r}: no such host. Check --host.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use on {host}. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        raise CannotStart(message) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_many_connections() -> None:
    """Each stream is an open file, and a process usually starts with room for only 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit unlimited, and then refuses more than 10,240.
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class Server(uvicorn.Server):
    def __init__(self, *, on_started: Callable[[], None], on_stopping: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                "config.asgi:application",
                lifespan="on",
                http=HttpProtocol,
                h11_max_incomplete_event_size=MAX_HEAD_BYTES,
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,  # Django reads them, as far as SHITHEAD_PROXIES allows.
                timeout_keep_alive=75,  # Longer than a proxy's usual 60 s, so the proxy hangs up.
                timeout_graceful_shutdown=GRACE_SECONDS,
            )
        )
        self._on_started = on_started
        self._on_stopping = on_stopping

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        allow_many_connections()
        await super().startup(sockets)
        gc.freeze()  # What is loaded by now stays, so the collector need not look at it again.
        gc.set_threshold(10_000)  # Or it would run within requests, whose objects free themselves.
        # A move waits for the GIL after each query, while an import or a replay holds it.
        sys.setswitchinterval(0.0005)
        self._on_started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from games.live.connections import open_streams  # It needs Django set up.

        self._on_stopping()
        open_streams.close()  # A stream would never finish by itself.
        await super().shutdown(sockets)
