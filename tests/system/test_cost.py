"""What a process loads, and the command that packs games. Times and sizes are in benchmarks/."""

import re

from tests.games.replays.records import fixture
from tests.system.process import wait_for


def imports_of(process):
    return set(re.findall(r"^import time:.*\| +(\S+)$", process.output, re.MULTILINE))


def test_no_process_loads_what_it_does_not_use(production):
    production.env["PYTHONPROFILEIMPORTTIME"] = "1"
    player = production.start().player()
    start = {"seats": [{"hand": ["5H", "KC"]}, {"hand": ["9S"]}]}
    player.play_to_the_end(player.create(bots=["normal"], position=start))
    web, worker, beat = map(imports_of, (production.web, production.worker, production.beat))
    assert "games.api.moves" in web - worker
    assert "games.actions.moves" in worker - beat
    assert not {"numba", "numpy", "jwt", "pywebpush", "firebase_admin"} & (web | worker | beat)


def test_pack_packs_every_finished_game_beside_the_server_and_survives_a_kill(deployment):
    player = deployment.serve("--no-worker").player()
    games = [player.call("POST", "/replays", fixture()) for _ in range(25)]
    logs = [player.call("GET", f"/games/{game['id']}/moves?limit=200") for game in games]

    killed = deployment.spawn("pack")
    wait_for(lambda: deployment.query("SELECT 1 FROM games_packedlog"), "a game", every=0.005)
    killed.kill()
    [(done,)] = deployment.query("SELECT count(*) FROM games_packedlog")
    assert deployment.run("pack").stdout == f"Games packed: {25 - done}.\n"
    assert deployment.query("SELECT count(*) FROM games_move") == [(0,)]
    assert [player.call("GET", f"/games/{game['id']}/moves?limit=200") for game in games] == logs
    assert deployment.run("verify").stdout == "Games checked: 25. Wrong: 0.\n"
