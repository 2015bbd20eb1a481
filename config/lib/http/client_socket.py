"""What a stream asks of its socket beyond ASGI. Our own server puts it in each request's scope."""

from typing import Any, Protocol

EXTENSION = "palace.client_socket"


class ClientSocket(Protocol):
    def keep_little_unsent(self) -> None:
        """Shrink the kernel's buffer, which would hold megabytes for a reader that has stopped."""

    def drop_if_behind(self) -> None:
        """Hang up at once if the client has not taken all that was written."""


def socket_of(scope: Any) -> ClientSocket | None:
    """None under another ASGI server."""
    found: ClientSocket | None = (scope.get("extensions") or {}).get(EXTENSION)
    return found
