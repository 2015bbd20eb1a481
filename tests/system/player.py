"""A client that knows no rule of the game: it plays from `legal_moves`."""

import random

import httpx

from tests.system.process import wait_for


class Player:
    def __init__(self, url, **options):
        self.http = httpx.Client(base_url=f"{url}/api/v1", timeout=30, trust_env=False, **options)
        self.random = random.Random(0)
        token = self.call("POST", "/auth/guest", {})["token"]
        self.http.headers["Authorization"] = f"Bearer {token}"

    def close(self):
        self.http.close()

    def call(self, method, path, body=None):
        response = self.http.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json()

    def create(self, **table):
        return self.call("POST", "/games", {"pace_seconds": 0} | table)

    def view(self, game):
        return self.call("GET", f"/games/{game['id']}")

    def move(self, game, move):
        """The view after the move, or the current one if a bot or a forced move came first."""
        response = self.http.post(f"/games/{game['id']}/moves", json=move)
        if response.status_code == 409 and response.json()["code"] in (
            "stale_version",
            "game_over",
        ):
            return self.view(game)
        assert response.is_success, response.text
        return response.json()

    def choose(self, view):
        """Mostly the move that sheds the most cards. Pure habit can go round for ever."""
        moves = [move for move in view["legal_moves"] if move["type"] != "pick_up"]
        moves = moves or view["legal_moves"]
        if self.random.random() < 0.1:
            return self.random.choice(moves)
        return max(moves, key=lambda move: len(move.get("cards") or ()))

    def wait_for_a_move(self, game, every=0.02):
        """The next view in which this player can move, or the last one."""

        def ready():
            view = self.view(game)
            return view if view["legal_moves"] or view["status"] == "finished" else None

        return wait_for(ready, "a turn", every=every)

    def play_to_the_end(self, game):
        while (view := self.wait_for_a_move(game))["status"] != "finished":
            self.move(view, self.choose(view))
        return view
