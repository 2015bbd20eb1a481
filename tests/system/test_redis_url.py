"""Web, worker and beat read REDIS_URL alike, though redis-py and Kombu do not."""

import time
from tempfile import TemporaryDirectory
from urllib.parse import quote

import httpx
import pytest
from redis import Redis as Client

from games.live.listener import QUIET_SECONDS
from tests.system.process import free_port, wait_for
from tests.system.services import Redis, certificate_in
from tests.system.streams import Stream
from tests.system.test_operating import BOT_WINS_NEXT, FIVE
from tests.system.test_starting import refusal


def assert_a_bot_moves(service):
    player = service.start().player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    player.move(game, FIVE)
    service.wait_until_finished(game)
    ready = f"{service.url}/readyz"  # Beat's pulses reach the worker, and the web process sees it.
    wait_for(lambda: httpx.get(ready, trust_env=False).is_success, "readiness", every=0.5)
    for process in service.processes:
        assert "Traceback" not in process.output
        assert "Redis" not in process.output


def test_every_process_honours_the_options_and_uses_one_database(embedded):
    redis = embedded.enter_context(Redis("--requirepass", "se;sa/me"))
    url = redis.url.replace("//", "//:se;sa%2Fme@")
    options = "db=3&socket_keepalive=true&health_check_interval=1&client_name=cards"
    embedded.env["REDIS_URL"] = f"{url}?{options}"
    assert_a_bot_moves(embedded)
    watcher = embedded.player()
    embedded.enter_context(Stream(watcher, watcher.create(players=2)))
    time.sleep(3 * QUIET_SECONDS)  # Health checks must not look like silence to the listener.
    assert "Redis" not in embedded.web.output
    with Client.from_url(url) as client:
        assert client.pubsub_channels()
        assert set(client.info("keyspace")) == {"db3"}
        me = str(client.client_id())
        others = {(each["db"], each["name"]) for each in client.client_list() if each["id"] != me}
    assert others == {("3", "cards")}


def test_every_process_reaches_a_socket_with_a_password_and_options(embedded):
    folder = embedded.enter_context(TemporaryDirectory(prefix="a b;"))  # A socket's path is short.
    redis = Redis("--unixsocket", f"{folder}/redis.sock", "--requirepass", "se;sa/me")
    embedded.enter_context(redis)
    url = f"unix://:se;sa%2Fme@{quote(folder)}/redis.sock"
    embedded.env["REDIS_URL"] = f"{url}?db=3&client_name=cards"
    assert_a_bot_moves(embedded)
    with Client.from_url(url) as client:
        me = str(client.client_id())
        others = {(each["db"], each["name"]) for each in client.client_list() if each["id"] != me}
    assert others == {("3", "cards")}


def test_options_work_beside_those_of_tls(embedded):
    port, (cert, key) = free_port(), certificate_in(embedded.folder)
    files = ["--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert]
    embedded.enter_context(Redis("--tls-port", port, *files))
    url = f"rediss://127.0.0.1:{port}?db=2&ssl_certfile={cert}&ssl_keyfile={key}"

    embedded.env["REDIS_URL"] = url
    distrustful = embedded.spawn("worker", "--queues", "mail")
    distrustful.wait_to_say("is waiting for Redis.*CERTIFICATE_VERIFY_FAILED")
    distrustful.kill()

    embedded.env["REDIS_URL"] = f"{url}&ssl_ca_certs={cert}&ssl_cert_reqs=CERT_REQUIRED"
    assert_a_bot_moves(embedded)


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["worker"], ["beat"]])
def test_an_option_that_cannot_be_honoured_is_refused_by_name(embedded, redis, command):
    embedded.env["REDIS_URL"] = f"{redis.url}?decode_responses=true"
    assert "'decode_responses'" in refusal(embedded.run(*command))
