import asyncio
import contextlib
import socket

import uvicorn
from uvicorn.server import ServerState

from config.lib.http.client_socket import socket_of
from config.server.protocol import HttpProtocol
from games.live.connections import Connection, EventStream


def test_a_client_that_hangs_up_just_before_an_event_is_no_error(caplog):
    async def main():
        ended = asyncio.Event()

        async def application(scope, receive, send):
            await receive()
            await send({"type": "http.response.start", "status": 200})
            transport.close()  # As on reading the end of the stream. Uvicorn hears of it later.
            with contextlib.suppress(ConnectionAbortedError):
                await Connection(
                    EventStream(iter(()), None, more=True), send, socket_of(scope)
                ).run(receive)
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
