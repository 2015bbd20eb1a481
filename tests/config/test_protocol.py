import asyncio
import socket
import threading
import time
from contextlib import suppress

import httpx
import pytest
import uvicorn

from config.server import protocol
from config.server.protocol import HttpProtocol

WAIT_SECONDS = 1
START = b"POST / HTTP/1.1\r\nHost: x\r\n"


LARGE = 2**24
large_answers = []


async def count_the_body(scope, receive, send):
    if scope["path"] == "/large":
        large_answers.append(scope["client"])
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": bytes(LARGE)})
        return
    size, more = 0, True
    while more:
        message = await receive()
        size, more = size + len(message.get("body", b"")), message.get("more_body")
    await asyncio.sleep(float(scope["query_string"] or 0))
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"%d" % size})


@pytest.fixture(scope="module")
def address():
    options = {"lifespan": "off", "ws": "none", "log_config": None, "loop": "asyncio"}
    options["h11_max_incomplete_event_size"] = protocol.MAX_HEAD_BYTES
    server = uvicorn.Server(
        uvicorn.Config(
            count_the_body, http=HttpProtocol, timeout_keep_alive=WAIT_SECONDS, **options
        )
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


@pytest.mark.parametrize(
    "sent", [b"", START, START + b"\r\n" + START], ids=["nothing", "half", "one and a half"]
)
def test_a_connection_that_does_not_finish_its_head_is_closed(address, sent):
    with socket.create_connection(address, 10 * WAIT_SECONDS) as connection:
        connection.sendall(sent)
        while connection.recv(1024):
            connection.sendall(b"X")


@pytest.mark.parametrize(
    "start",
    [b"GET /", START + b"Cookie: ", START + b"Transfer-Encoding: chunked\r\n\r\n0\r\nCookie: "],
    ids=["address", "header", "trailer"],
)
def test_an_endless_head_is_refused(address, start):
    with socket.create_connection(address, 10 * WAIT_SECONDS) as connection:
        with suppress(ConnectionError):
            connection.sendall(start + b"x" * 2**20)
        assert connection.recv(1024).startswith(b"HTTP/1.1 400")


def test_neither_limit_touches_a_large_body_or_a_slow_answer(address):
    url = f"http://127.0.0.1:{address[1]}/?{1.5 * WAIT_SECONDS}"
    with httpx.Client(trust_env=False) as client:
        for _ in range(2):
            assert client.post(url, content=bytes(2**20)).json() == 2**20


def test_without_uvloop_small_answers_are_not_held_back(address, monkeypatch):
    accepted, made = [], HttpProtocol.connection_made

    def note(self, transport):
        made(self, transport)
        accepted.append(transport.get_extra_info("socket"))

    monkeypatch.setattr(HttpProtocol, "connection_made", note)
    with socket.create_connection(address, 10 * WAIT_SECONDS) as connection:
        connection.sendall(START + b"\r\n")
        connection.recv(1024)
        assert accepted[0].getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def ask_for_much(address):
    connection = socket.create_connection(address, 10 * WAIT_SECONDS)
    connection.sendall(b"GET /large HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
    connection.recv(1)
    return connection


def bytes_read(connection, pause=0):
    size = 0
    with connection, suppress(ConnectionResetError):
        while chunk := connection.recv(2**20, socket.MSG_WAITALL):
            size += len(chunk)
            time.sleep(pause)
    return size


def test_a_client_that_stops_reading_is_dropped_but_a_slow_one_is_not(address, monkeypatch):
    monkeypatch.setattr(protocol, "UNREAD_SECONDS", 1)
    monkeypatch.setattr(protocol, "CHECK_SECONDS", 0.1)
    stopped, slow = ask_for_much(address), ask_for_much(address)
    assert bytes_read(slow, pause=0.12) > LARGE
    assert bytes_read(stopped) < LARGE


def test_when_too_much_is_unread_the_client_that_stopped_first_is_dropped(address, monkeypatch):
    monkeypatch.setattr(protocol, "MAX_UNREAD_BYTES", LARGE)
    first, second = ask_for_much(address), ask_for_much(address)
    assert bytes_read(second) > LARGE > bytes_read(first)


def test_a_second_request_waits_until_the_first_answer_is_read(address):
    request = b"GET /large HTTP/1.1\r\nHost: x\r\n"
    with socket.create_connection(address, 10 * WAIT_SECONDS) as connection:
        connection.sendall(request + b"\r\n" + request + b"Connection: close\r\n\r\n")
        connection.recv(1)
        assert httpx.post(f"http://127.0.0.1:{address[1]}", trust_env=False).json() == 0
        assert large_answers.count(connection.getsockname()) == 1
        assert bytes_read(connection) > 2 * LARGE


@pytest.mark.parametrize(
    "sent",
    [
        START + b"Connection: Upgrade, close\r\nUpgrade: h2c\r\n\r\n",
        b"HEAD / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nno size\r\n",
    ],
    ids=["an offer of HTTP/2", "a bad chunk"],
)
def test_an_odd_request_fills_no_log(address, caplog, sent):
    with socket.create_connection(address, 10 * WAIT_SECONDS) as connection:
        connection.sendall(sent)
        bytes_read(connection)
    noted = {record.message for record in caplog.records if record.levelname != "INFO"}
    assert noted <= {"Invalid HTTP request received."}
