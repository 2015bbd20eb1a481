"""What is done both to the release and to today's server."""

import json

import httpx

from tests.system.process import wait_for


def ask(site, token, path):
    """The answer to a GET, without the server's address. Of a refusal, only the code is fixed."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = f"{site.url}/api/v1{path}"
    # Plain HTTP needs no certificates, and loading them costs more than the request.
    response = httpx.get(url, headers=headers, timeout=30, trust_env=False, verify=False)
    if response.is_error:
        return {"status": response.status_code, "code": response.json()["code"]}
    return {"status": response.status_code, "body": json.loads(response.text.replace(site.url, ""))}


def play(players, game, until=None):
    """Play to the end, or to a person's first turn from the version `until` on. Give that view."""

    def next_turn():
        for player in players:
            view = player.view(game)
            if view["my_turn"] or view["status"] == "finished":
                return player, view
        return None

    while True:
        player, view = wait_for(next_turn, "a turn", every=0.01)
        if view["status"] == "finished" or (until and view["version"] >= until):
            return view
        player.move(view, player.choose(view))


def table(people, **settings):
    host, *others = people
    game = host.create(players=len(people) + len(settings.get("bots", ())), **settings)
    for other in others:
        other.call("POST", "/games/join", {"code": game["invite_code"]})
    return game


def send(player, method, path, body=None):
    player.http.request(method, path, json=body).raise_for_status()


def analyse(player, game):
    path = f"/games/{game['id']}/analysis"
    wait_for(lambda: player.http.get(path).status_code == 200, "the analysis", 900, every=1)
