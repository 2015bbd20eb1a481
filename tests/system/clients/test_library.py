"""palace-client, packed and installed outside the checkout, against a real server."""

import json
import re
import shutil
import subprocess
import threading
from pathlib import Path

import httpx
import pytest

from games.engine.rule_sets import RULE_SETS
from tests.system.clients.page import run
from tests.system.deployments import CHECKOUT
from tests.system.process import PATIENCE

README = (CHECKOUT / "clients/js/README.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def app(node_modules, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    shutil.copytree(Path(__file__).with_name("library"), folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    # `npm run check` has written the types. Doing so again would take them from other tests.
    pack = ["npm", "pack", "--ignore-scripts", "-w", "palace-client", "--pack-destination", folder]
    run(*pack, cwd=CHECKOUT)
    run("npm", "install", "--offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    return folder


def log_of(server, game):
    headers = {"Authorization": f"Bearer {game['token']}"}
    entries, url = [], f"{server.url}/api/v1/games/{game['id']}/moves"
    while url:
        page = httpx.get(url, headers=headers, trust_env=False, timeout=PATIENCE).json()
        entries += page["results"]
        url = page["next"]
    return entries


def test_on_a_bad_network_every_move_is_made_once_and_every_version_is_seen_once(server, app):
    report = json.loads(run("node", "play.js", server.url, cwd=app))

    assert min(report["faults"].values()) >= 10
    assert len(report["games"]) == len(RULE_SETS)
    assert server.query("SELECT count(*) FROM games_game WHERE seed = 1") == [(len(RULE_SETS),)]
    for game in report["games"]:
        assert server.stored(game, "status") == "finished"
        log = log_of(server, game)
        for player in game["players"]:
            assert player["seen"][0] <= 1  # The bot may be ready already.
            assert player["seen"] == list(range(player["seen"][0], len(log) + 1))
            logged = [it for it in log if it["seat"] == player["seat"]]
            made = [(move["type"], move["version"] + 1) for move in player["made"][1:]]
            assert len(made) == len(set(made)) > 5
            # The server makes a forced pick-up itself, whether or not the player also sends it.
            assert made == [
                entry
                for it in logged[1:]
                if (entry := (it["move"]["type"], it["version"])) in made
                or it["source"] != "forced"
            ]
            assert logged[0]["move"]["face_up"] == player["made"][0]["face_up"]


def test_the_readme_has_a_whole_client_in_30_lines(server, app):
    source = re.search(r"## A whole client.*?```js\n(.*?)```", README, re.DOTALL)[1]
    assert len(source.splitlines()) <= 30
    (app / "play.mjs").write_text(source.replace("http://127.0.0.1:8000", server.url))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}

    with subprocess.Popen(["node", "play.mjs"], cwd=app, bufsize=1, **pipes) as client:
        limit = threading.Timer(2 * PATIENCE, client.kill)
        limit.start()
        said = ""
        print("no number", file=client.stdin)
        for line in client.stdout:
            said += line
            if line.startswith("  1. "):
                print(1, file=client.stdin)
        limit.cancel()

    assert client.returncode == 0
    assert "Play one of the view's `legal_moves`." in said
    assert re.search(r"(You|Bot 1) lost\.$", said.strip())


def test_an_app_gets_types_that_narrow(node_modules, app):
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023"]
    assert run(node_modules / ".bin/tsc", *options, "types.ts", cwd=app) == ""
