import asyncio
import contextlib
import socket

import pytest
import uvicorn
from django.db import OperationalError
from uvicorn.server import ServerState

from config.lib.http.client_socket import socket_of
from config.server.protocol import HttpProtocol
from games.live.connections import HEARTBEAT, MAX_UNSENT_BYTES, Connection, EventStream

# Each part of an opening ends by releasing its thread's connection.
pytestmark = pytest.mark.django_db(transaction=True)


def test_a_client_that_hangs_up_just_before_an_event_is_no_error(caplog):
    async def main():
        ended = asyncio.Event()

        async def application(scope, receive, send):
            await receive()
            await send({"type": "http.response.start", "status": 200})
            transport.close()  # As on reading the end of the stream. Uvicorn hears of it later.
            with contextlib.suppress(ConnectionAbortedError):
                connection = Connection(EventStream(b"", None, more=True), send, socket_of(scope))
                await connection.run(receive, asyncio.to_thread)
            ended.set()

        config = uvicorn.Config(application, log_config=None, access_log=False, ws="none")
        ours, theirs = socket.socketpair()
        with theirs:
            transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                lambda: HttpProtocol(config, ServerState(), {}), ours
            )
            theirs.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
            await asyncio.wait_for(ended.wait(), 30)

    asyncio.run(main())
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def bodies_sent(parts, meanwhile=lambda connection: None):
    """What a stream that opens in parts sends. `meanwhile` acts while the second is being made."""
    sent = []

    async def send(message):
        sent.append(message["body"])

    async def main():
        connection = Connection(EventStream(parts, None, more=True), send, None)

        async def in_thread(work):
            part = work()
            if part == b"2":
                meanwhile(connection)
            return part

        await asyncio.wait_for(connection.run(asyncio.Event().wait, in_thread), 30)

    asyncio.run(main())
    return b"".join(sent).removeprefix(HEARTBEAT)


def test_new_events_wait_for_the_last_part_of_the_opening():
    parts = iter([b"1", b"", b"2", b"3"])
    assert bodies_sent(parts, lambda connection: connection.put(b"4", last=True)) == b"1234"


def test_a_stream_that_is_dismissed_while_it_opens_sends_no_more():
    assert bodies_sent(iter([b"1", b"2", b"3"]), Connection.stop) == b"1"


def test_new_events_do_not_pile_up_behind_an_opening():
    def flood(connection):
        for _ in range(2):
            connection.put(b"x" * (MAX_UNSENT_BYTES + 1))

    assert bodies_sent(iter([b"1", b"2", b"3"]), flood) == b"1"


def test_an_outage_ends_the_opening_with_no_gap():
    def parts():
        yield b"1"
        raise OperationalError

    assert bodies_sent(parts()) == b"1"
