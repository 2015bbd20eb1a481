"""Whole games with nothing set: not the server's settings, and not a table's."""

import pytest

from tests.system.process import wait_for
from tests.system.released.visits import play


@pytest.mark.first_start
def test_whole_games_are_played_with_no_setting_changed(deployment, tmp_path):
    env = {name: it for name, it in deployment.env.items() if not name.startswith("SHITHEAD_")}
    deployment.env = env | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    ada, bob = deployment.start().player(), deployment.player()

    # The pace holds up only the server's moves, so a game between people takes no waiting.
    game = ada.call("POST", "/games", {})
    bob.call("POST", "/games/join", {"code": game["invite_code"]})
    end = play([ada, bob], game)
    assert {(it["place"], it["missed_turns"]) for it in end["seats"]} == {(1, 0), (2, 0)}
    assert not end["void"]

    # Bots keep the pace only while a person is in, so Ada leaves them after a few moves.
    game = ada.call("POST", "/games", {"bots": ["normal", "normal"]})
    assert play([ada], game, until=7)["pace_seconds"] > 0
    ada.move(game, {"type": "resign"})
    wait_for(lambda: ada.view(game)["status"] == "finished", "the bots", every=0.2)
    assert sorted(it["place"] for it in ada.view(game)["seats"]) == [1, 2, 3]

    assert deployment.run("verify").returncode == 0
    for process in deployment.processes:
        assert " WARNING " not in process.output
        assert " ERROR " not in process.output
