import pytest

from games.tasks.analysis import analyse
from tests.games.replays.records import fixture
from tests.games.tables import Table, ok, position
from tests.system import kernel
from tests.system.deployments import Deployment
from tests.system.process import wait_for

pytestmark = pytest.mark.usefixtures("kernel")


def test_a_move_that_throws_the_game_away_is_a_mistake(sent, person):
    ada, bob = person("Ada"), person("Bob")
    # The ten would burn the pile, and the three would then go out.
    table = Table(ada, bob, position=position("3C TH", "AS"))
    ok(table.play(ada, "3C"))
    ok(table.play(bob, "AS"))
    assert ada.get(f"{table.path}/analysis").status_code == 202
    [arguments] = [arguments for name, arguments, _ in sent if name == "games.analyse"]
    analyse(*arguments)
    [decision] = ok(ada.get(f"{table.path}/analysis"))["decisions"]
    assert (decision["version"], decision["mistake"], decision["best_chance"]) == (1, True, 1)
    assert (decision["move"]["cards"], decision["best_move"]["cards"]) == (["3C"], ["TH"])
    assert decision["chance"] < 0.1


def test_a_real_worker_analyses_a_whole_game(tmp_path):
    with Deployment(tmp_path) as server:
        kernel.copy_to(server)
        player = server.start().player()
        path = f"/games/{player.call('POST', '/replays', fixture())['id']}/analysis?seat=0"
        decisions = wait_for(lambda: player.call("GET", path).get("decisions"), "it", every=0.5)
    assert decisions[0]["move"]["type"] == "ready"
    for decision in decisions:
        made = fixture()["moves"][decision["version"] - 1]
        assert (made["seat"], made["move"]) == (0, decision["move"])
        assert 0 <= decision["chance"] <= decision["best_chance"] <= 1
