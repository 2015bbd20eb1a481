import re
from importlib.util import find_spec

import pytest
from django.db import connection

from accounts.oidc.keys import key_ring
from tests.accounts.issuer import ANDROID, IOS, Issuer
from tests.client import Client
from tests.system.process import missing

PASSWORD = "ten burns the pile"
ADA = {"username": "ada", "password": PASSWORD}
PROOF = {"password": PASSWORD}
NEW_PASSWORD = "two resets the pile"


def reset(client, key, password=NEW_PASSWORD):
    return client.post("/auth/password/reset", {"key": key, "password": password})


@pytest.fixture
def ada(anonymous):
    """A registered user's first device."""
    body = ADA | {"email": "ada@example.com", "name": "Ada Lovelace"}
    return Client.signed_in(anonymous.post("/auth/register", body))


@pytest.fixture
def tablet(ada, anonymous):
    """Her second."""
    return Client.signed_in(anonymous.post("/auth/login", ADA, headers={"User-Agent": "Tablet"}))


@pytest.fixture
def keys(db, clock, mailoutbox):
    """`keys(address, "Confirm")` lists the keys that it got in mails with that in the subject."""

    def sent_to(address, subject):
        clock.after()
        mails = [mail for mail in mailoutbox if mail.to == [address] and subject in mail.subject]
        return [key for mail in mails for key in re.findall(r"Key: (\S+)", mail.body)]

    return sent_to


@pytest.fixture
def reset_key(anonymous, keys):
    """`reset_key(address)` asks for a mail, and gives its key if one comes."""

    def ask(address):
        earlier = len(keys(address, "Reset"))
        assert anonymous.post("/auth/password/forgot", {"email": address}).status_code == 204
        return next(iter(keys(address, "Reset")[earlier:]), None)

    return ask


@pytest.fixture
def provider(settings):
    """`provider("acme")` starts an issuer, and names it in the settings."""
    if not find_spec("cryptography"):
        missing("cryptography")
    settings.SIGN_IN_PROVIDERS, started = {}, []

    def start(name):
        started.append(issuer := Issuer(name))
        settings.SIGN_IN_PROVIDERS[name] = {"issuer": issuer.url, "client_ids": [IOS, ANDROID]}
        return issuer

    yield start
    for issuer in started:
        issuer.close()
    key_ring.cache_clear()


@pytest.fixture
def apple(provider):
    return provider("apple")


@pytest.fixture
def eve(apple, anonymous):
    """The device of an account that has no password, only the subject `eve` at Apple."""
    return Client.signed_in(anonymous.post("/auth/oidc", apple.token("eve")))


@pytest.fixture
def listen(transactional_db):
    """`listen(signal)` lists what it carries. With `fail`, its first delivery crashes."""
    connected = []

    def connect(signal, fail=False):
        heard = []

        def receiver(signal, sender, **arguments):
            heard.append(arguments | {"in_transaction": connection.in_atomic_block})
            if fail and len(heard) == 1:
                raise RuntimeError("interrupted")

        signal.connect(receiver)
        connected.append((signal, receiver))
        return heard

    yield connect
    for signal, receiver in connected:
        signal.disconnect(receiver)
