import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import httpx
import pytest

from tests.system import migrated
from tests.system.deployments import Deployment

LIMIT = 2048
ORIGIN = "https://cards.example"
JSON = {"Content-Type": "application/json", "Origin": ORIGIN}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Deployment(
        tmp_path_factory.mktemp("bodies"),
        SHITHEAD_MAX_BODY_BYTES=LIMIT,
        SHITHEAD_BODY_SECONDS=3,
        SHITHEAD_CORS_ORIGINS=ORIGIN,
    ) as deployment:
        yield migrated.copy_to(deployment).serve("--no-worker")


def sign_up(server, content):
    url = f"{server.url}/api/v1/auth/guest"
    return httpx.post(url, content=content, headers=JSON, trust_env=False)


def test_a_chunked_body_is_read(server):
    response = sign_up(server, iter([b'{"name": ', b'"Ada"}']))
    assert response.json()["user"]["name"] == "Ada"


def test_a_body_at_the_limit_is_read(server):
    assert sign_up(server, b"{}".ljust(LIMIT)).status_code == 201


@pytest.mark.parametrize("size", [LIMIT + 1, 5_000_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_is_refused_in_a_way_that_a_browser_can_read(server, size, chunked):
    body = b"{}".ljust(size)
    response = sign_up(server, iter([body]) if chunked else body)
    assert (response.status_code, response.json()["code"]) == (413, "too_large")
    assert response.headers["Content-Type"] == "application/problem+json; charset=utf-8"
    assert response.headers["Access-Control-Allow-Origin"] == ORIGIN
    server.web.wait_to_say(rf"\[{response.headers['X-Request-Id']}\] POST other 413 ")


def test_stalled_uploads_hold_up_nobody_and_time_out(server):
    address = ("127.0.0.1", httpx.URL(server.url).port)
    with ExitStack() as stack:
        stalled = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(30)]
        for upload in stalled:
            upload.sendall(
                b"POST /api/v1/auth/guest HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
            )
        assert sign_up(server, b"{}").status_code == 201
        for upload in stalled:
            response = HTTPResponse(upload)
            response.begin()
            assert (response.status, json.load(response)["code"]) == (408, "request_timeout")
            assert response.headers["Connection"] == "close"
