"""A Server-Sent Events client, for tests against real servers."""

import json
import socket
from contextlib import suppress
from http.client import HTTPResponse, IncompleteRead
from typing import NamedTuple

from tests.system.process import PATIENCE


class Event(NamedTuple):
    name: str
    id: int | None
    data: dict


def parse(block):
    """The event in the lines before a blank one, or None for a comment."""
    fields = dict(line.split(": ", 1) for line in block.split("\n") if not line.startswith(":"))
    if not fields:
        return None
    id = int(fields["id"]) if "id" in fields else None
    return Event(fields["event"], id, json.loads(fields["data"]))


class Stream:
    """Iterate over it for its events. `url` opens it on another web process than the player's."""

    def __init__(self, player, game=None, *, after=None, url=None, headers=None):
        path = f"/games/{game['id']}/stream" if game else "/me/stream"
        headers = (headers or {}) | ({} if after is None else {"Last-Event-ID": str(after)})
        address = f"{url}/api/v1{path}" if url else path
        request = player.http.build_request("GET", address, headers=headers)
        self.response = player.http.send(request, stream=True)
        self.blocks = self._blocks()

    def _blocks(self):
        assert self.response.status_code == 200, self.response.read()
        unread = b""
        for chunk in self.response.iter_bytes():
            *blocks, unread = (unread + chunk).split(b"\n\n")
            yield from (block.decode() for block in blocks)

    def __iter__(self):
        return self

    def __next__(self):
        for comments, block in enumerate(self.blocks):
            if event := parse(block):
                return event
            assert comments < 3, "Only heartbeats are coming"
        raise StopIteration

    def until(self, wanted):
        """The events up to the first whose data is `wanted`."""
        events = [next(self)]
        while not wanted(events[-1].data):
            events.append(next(self))
        return events

    def close(self):
        self.response.close()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.close()


class StuckReader(socket.socket):
    """A game's stream, whose client reads nothing until it is asked to."""

    def __init__(self, url, player, game):
        super().__init__()
        self.settimeout(PATIENCE)
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.connect(("127.0.0.1", int(url.rpartition(":")[2])))
        token = player.http.headers["Authorization"]
        line = f"GET /api/v1/games/{game['id']}/stream HTTP/1.1"
        self.sendall(f"{line}\r\nHost: localhost\r\nAuthorization: {token}\r\n\r\n".encode())
        assert self.recv(12, socket.MSG_PEEK).endswith(b"200")

    def read_all(self):
        """The whole events that came before the server hung up."""
        received = b""
        with HTTPResponse(self) as response, suppress(ConnectionResetError, IncompleteRead):
            response.begin()
            while chunk := response.read1():
                received += chunk
        blocks = received.split(b"\n\n")[:-1]
        return [event for block in blocks if (event := parse(block.decode()))]


def rename(player, name):
    """The cheapest way to change every one of a player's games."""
    player.call("PUT", "/me/name", {"name": name})
