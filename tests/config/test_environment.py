from concurrent.futures import ThreadPoolExecutor

import kombu
import pytest
import redis

from config import environment as env
from config import redis_url
from config.lib import data_folder
from config.lib.errors import CannotStart


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (env.postgres, "mysql://ada:hunter2@db/cards"),
        (env.postgres, "postgres://ada:hunter2@db:port/cards"),
        (env.postgres, "postgres://ada:hunter2@db"),
        (redis_url.read, "localhost:6379"),
        (redis_url.read, "redis://:hunter2@cache/first"),
        (redis_url.read, "unix://:hunter2@run/redis.sock"),
        (redis_url.read, "unix://:hunter2@"),
        (env.mail_server, "imap://ada:hunter2@mail"),
        (env.origin, "cards.example"),
        (env.origins, "https://cards.example, https://cards.example/play"),
        (lambda name: env.switch(name, True), "maybe"),
        (lambda name: env.number(name, 1, least=1, most=9), "10"),
    ],
)
def test_a_bad_setting_is_named_and_its_password_is_not(monkeypatch, read, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(CannotStart, match=r"^SETTING must") as refusal:
        read("SETTING")
    assert "hunter2" not in refusal.value.message


@pytest.mark.parametrize(
    ("url", "option"),
    [
        ("redis://cache?socket_timeout=30", "socket_timeout"),
        ("redis://cache?password=hunter2", "password"),
        ("redis://cache?ssl_cert_reqs=none", "ssl_cert_reqs"),
        ("redis://cache?db=-1", "db"),
        ("redis://cache?socket_keepalive=off", "socket_keepalive"),
        ("redis://cache?health_check_interval=soon", "health_check_interval"),
        ("unix:///run/redis.sock?socket_keepalive=1", "socket_keepalive"),
        ("rediss://cache?ssl_cert_reqs=hunter2", "ssl_cert_reqs"),
        ("rediss://cache?ssl_unheard_of=1", "ssl_unheard_of"),
    ],
)
def test_a_redis_option_that_cannot_be_honoured_is_named(monkeypatch, url, option):
    monkeypatch.setenv("SETTING", url)
    with pytest.raises(CannotStart, match=f"^SETTING must [a-z ]+'?{option}") as refusal:
        redis_url.read("SETTING")
    assert "hunter2" not in refusal.value.message


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("redis://cache", {"host": "cache", "db": 0, "password": None}),
        ("redis://[::1]:7000/2", {"host": "::1", "port": 7000, "db": 2}),
        ("redis://cache/1?db=4", {"db": 4}),
        ("redis://ada:p%40;s+s@cache", {"username": "ada", "password": "p@;s+s"}),
        ("redis://cache?socket_keepalive=False", {"socket_keepalive": False}),
        (
            "redis://cache?socket_keepalive=1&health_check_interval=30",
            {"socket_keepalive": True, "health_check_interval": 30},
        ),
        ("REDISS://cache", {"ssl_cert_reqs": "required"}),
        ("rediss://cache?ssl_cert_reqs=CERT_NONE", {"ssl_cert_reqs": "none"}),
        (
            "rediss://cache?ssl_check_hostname=false&ssl_ca_certs=/a%20b.pem",
            {"ssl_check_hostname": False, "ssl_ca_certs": "/a b.pem", "ssl_cert_reqs": "required"},
        ),
    ],
)
def test_redis_py_and_kombu_are_told_the_same(monkeypatch, url, expected):
    monkeypatch.setenv("SETTING", url)
    read = redis_url.read("SETTING")
    ours = redis.ConnectionPool.from_url(read.for_redis_py).connection_kwargs
    broker = kombu.Connection(read.for_kombu)
    theirs = {"host": broker.hostname, "port": broker.port, "db": int(broker.virtual_host)}
    theirs |= {"username": broker.userid, "password": broker.password}
    theirs |= read.transport_options | (read.tls or {})
    for told in (ours, theirs):
        assert {name: told.get(name) for name in expected} == expected


def test_an_empty_setting_is_unset(monkeypatch):
    monkeypatch.setenv("SETTING", " ")
    assert env.postgres("SETTING") is None
    assert env.switch("SETTING", default=True)


def test_everyone_who_races_to_make_the_secret_key_gets_the_same_one(tmp_path):
    folder = tmp_path / "data"
    with ThreadPoolExecutor(16) as threads:
        assert len(set(threads.map(data_folder.secret_key, [folder] * 16))) == 1
    assert [path.name for path in folder.iterdir()] == ["secret_key"]
