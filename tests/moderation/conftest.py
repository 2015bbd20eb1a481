import pytest

from tests.client import Client
from tests.games.conftest import ada, bob, cy  # noqa: F401 (They are fixtures.)

LOGIN = {"username": "dee", "password": "ten burns the pile"}


@pytest.fixture
def dee(anonymous):
    """A user with an account."""
    body = LOGIN | {"name": "Dee", "email": "dee@example.com"}
    return Client.signed_in(anonymous.post("/auth/register", body))


def told(person, type="staff"):
    """The texts of their notices, oldest first."""
    notices = person.get("/me/notices").json()["results"]
    return [notice["text"] for notice in reversed(notices) if notice["type"] == type]
