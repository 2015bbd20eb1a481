import pytest

from tests.games.notify.services import Expo, PushService
from tests.games.notify.stand_in import Firebase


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
def web(settings):
    with PushService() as server:
        settings.WEB_PUSH_HOSTS = [server.host]
        yield server


@pytest.fixture
def expo(settings):
    with Expo() as server:
        settings.EXPO_URL = server.url
        yield server


@pytest.fixture
def after(clock, firebase):
    """`after(seconds)` is `clock.after`, and says what was sent."""

    def sent_after(seconds):
        clock.after(seconds=seconds)
        return firebase.take()

    return sent_after


@pytest.fixture
def ada(person):
    return reachable(person("Ada"), fid="ada")


@pytest.fixture
def bob(person):
    return reachable(person("Bob"), fid="bob")


def reachable(device, **address):
    assert device.put("/me/push", address).status_code == 204
    return device
