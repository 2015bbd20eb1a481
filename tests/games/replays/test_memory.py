"""A large request or answer is freed as soon as it is done with, not by the garbage collector."""

import gc

import pytest
from django.core.handlers.wsgi import WSGIRequest
from rest_framework.response import Response

from games.engine.record import Record
from games.models import Move
from tests.games.replays.records import fixture
from tests.system.process import wait_for


def large_objects():
    kinds = (WSGIRequest, Response, Record, Move)
    return sum(type(each) in kinds for each in gc.get_objects())


@pytest.mark.parametrize("what", ["frames", "moves", "export", "import", "refused import"])
def test_nothing_large_is_left_for_the_collector(through_asgi, what):
    token = through_asgi("POST", "/auth/guest", json={}).json()["token"]
    headers, record = {"Authorization": f"Bearer {token}"}, fixture()
    game = through_asgi("POST", "/replays", json=record, headers=headers).json()
    method, path, body, status = {
        "import": ("POST", "/replays", record, 201),
        "refused import": ("POST", "/replays", record | {"places": [7, 7]}, 400),
    }.get(what, ("GET", f"/games/{game['id']}/{what}", None, 200))

    gc.collect()
    gc.disable()
    try:
        before = large_objects()
        assert through_asgi(method, path, json=body, headers=headers).status_code == status
        # The thread that answered lets go of its work a moment later.
        wait_for(lambda: large_objects() == before, "the request to be freed", seconds=5)
    finally:
        gc.enable()
