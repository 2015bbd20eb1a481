from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Push
from games.push import delivery
from tests.games.push.stand_in import Firebase


@pytest.fixture
def firebase(tmp_path, settings, monkeypatch):
    """Turns push on, and points the real library at the stand-in."""
    with Firebase(tmp_path) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        # The stand-in has no TLS, and the library would read every root certificate three times.
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
        monkeypatch.setattr("firebase_admin.messaging._MessagingService.FCM_URL", server.send_url)
        settings.FIREBASE_CREDENTIALS = str(server.key_file)
        yield server


@pytest.fixture
def after(firebase, monkeypatch):
    """`after(seconds)` lets that long pass for the outbox, sweeps, and says what was sent."""

    def pass_time(seconds, *, tasks_arrive=True):
        tasks = []
        monkeypatch.setattr(delivery, "enqueue", lambda _, *args, **options: tasks.append(args))
        Push.objects.update(due_at=F("due_at") - timedelta(seconds=seconds))
        delivery.sweep()
        for arguments in tasks if tasks_arrive else ():
            delivery.deliver(*arguments)
        return firebase.take()

    return pass_time


@pytest.fixture
def ada(person):
    return reachable(person("Ada"), fid="ada")


@pytest.fixture
def bob(person):
    return reachable(person("Bob"), fid="bob")


def reachable(device, **address):
    assert device.put("/me/push", address).status_code == 204
    return device
