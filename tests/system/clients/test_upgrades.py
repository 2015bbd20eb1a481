"""Java's HttpClient offers to switch to HTTP/2 with every request to an http:// address."""

import http.client
import json
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest

OFFER = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEAAEAA"}
BODY = b'{"name": "Ada"}'


@pytest.mark.parametrize("body", [BODY, [BODY[:5], BODY[5:]]], ids=["whole", "chunked"])
def test_a_request_that_offers_an_upgrade_keeps_its_body_and_its_connection(server, body):
    with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as connection:
        for _ in range(2):
            connection.request("POST", "/api/v1/auth/guest", body, OFFER)
            response = connection.getresponse()
            assert (response.status, response.will_close) == (201, False)
            assert json.load(response)["user"]["name"] == "Ada"


def test_so_does_one_whose_body_arrives_with_its_headers(server):
    headers = OFFER | {"Host": "127.0.0.1", "Content-Length": len(BODY)}
    lines = ["POST /api/v1/auth/guest HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode() + BODY)
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            assert json.load(response)["user"]["name"] == "Ada"
