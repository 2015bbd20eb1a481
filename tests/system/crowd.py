"""Players who carry on through an outage as a good app does, and remember what they were told."""

import json
import math
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.system.process import PATIENCE, wait_for

TABLE = {"bots": ["easy", "normal"], "turn_seconds": 5, "pace_seconds": 0}
# The clock may move for a player who was kept waiting.
OVERTAKEN = ("stale_version", "game_over", "move_not_allowed")


class Crowd:
    def __init__(self, deployment, size):
        self.deployment = deployment
        self.games = set()
        self.acknowledged = []
        self.refusals = 0
        self.slowest = 0.0  # The seconds that any answer took, a 503 or not.
        self._web_is_up_since = 0.0
        self._players = [deployment.player() for _ in range(size)]
        self._leaving = threading.Event()
        self._threads = ThreadPoolExecutor(size)

    def __enter__(self):
        self._playing = [self._threads.submit(self._play, player) for player in self._players]
        return self

    def __exit__(self, *_):
        """Everyone walks away in the middle of a game."""
        self._leaving.set()
        self._threads.shutdown()
        for playing in self._playing:
            playing.result()

    def crash_the_web_process(self, *flags):
        """A starting server holds its port, so requests wait for it. That time is not counted."""
        self._web_is_up_since = math.inf
        self.deployment.web.kill()
        self.deployment.serve(*flags)
        self._web_is_up_since = time.monotonic()

    def wait_for(self, condition, what):
        def met():
            for playing in self._playing:
                if playing.done():
                    playing.result()
            return condition()

        wait_for(met, what)

    def wait_for_progress(self):
        """More moves than there are players to make them, unless bots answer in between."""
        target = len(self.acknowledged) + 3 * len(self._players)
        self.wait_for(lambda: len(self.acknowledged) >= target, "play to go on")

    def wait_for_refusals(self):
        target = self.refusals + len(self._players)
        self.wait_for(lambda: self.refusals >= target, "requests to be refused")

    def stored_moves(self, source):
        """The moves in the database, in the form of `acknowledged`."""
        rows = self.deployment.query(
            f"SELECT game_id, version, CAST(move AS text) FROM games_move WHERE source = '{source}'"
        )
        return Counter(_mark(game, version, json.loads(move)) for game, version, move in rows)

    def _play(self, player):
        view = None
        while not self._leaving.wait(0.05):
            if view is None or view["status"] == "finished":
                key = {"Idempotency-Key": uuid.uuid4().hex}
                view = self._insist(player, "POST", "/games", json=TABLE, headers=key)
                self.games.add(uuid.UUID(view["id"]))
                continue
            path = f"/games/{view['id']}"
            if view["legal_moves"]:
                move = player.choose(view)
                if after := self._insist(player, "POST", f"{path}/moves", json=move):
                    self.acknowledged.append(_mark(view["id"], view["version"] + 1, move))
                    view = after
                    continue
            view = self._insist(player, "GET", path)

    def _insist(self, player, method, path, **request):
        """Send the same request until it is answered. None if the game had moved on."""
        deadline = time.monotonic() + PATIENCE
        while (sent := time.monotonic()) < deadline:
            try:
                response = player.http.request(method, path, timeout=PATIENCE, **request)
            except (httpx.NetworkError, httpx.RemoteProtocolError):  # But never a time-out.
                time.sleep(0.2)
                continue
            if sent > self._web_is_up_since:
                self.slowest = max(self.slowest, time.monotonic() - sent)
            if response.is_success:
                return response.json()
            if response.json()["code"] in OVERTAKEN:
                return None
            assert response.status_code == 503, response.text
            assert "Retry-After" in response.headers
            self.refusals += 1
            time.sleep(0.2)
        raise AssertionError(f"{method} {path} was never served")


def _mark(game, version, move):
    if move["type"] == "ready":  # Its version is whichever came next.
        return uuid.UUID(str(game)), "ready"
    cards = tuple(sorted(move.get("cards") or ()))
    return uuid.UUID(str(game)), version, move["type"], cards, move.get("slot")
