"""Which processes load the hard bot's kernel, and that only hard bots wait for it."""

import os
from datetime import datetime

import pytest

from tests.system.process import wait_for

POSITION = {"seats": [{"hand": ["5H", "KC"]}, {"hand": ["9S", "QD", "4D"]}]}

# Stands in for a compile that never ends, at no cost.
NUMBA = """
import os, pathlib, time
pathlib.Path(__file__).with_name(f"{os.getpid()}.importer").touch()
time.sleep(120)
"""


@pytest.fixture
def importers(embedded, tmp_path):
    """Gives the ids of the processes that have imported Numba."""
    (tmp_path / "numba.py").write_text(NUMBA)
    embedded.env["PYTHONPATH"] = str(tmp_path)
    return lambda: [int(path.stem) for path in tmp_path.glob("*.importer")]


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_the_first_start_begins_a_compile_that_holds_nothing_up(embedded, importers):
    del embedded.env["SHITHEAD_COMPILE_AHEAD"]
    player = embedded.start().player()
    [compiler] = wait_for(importers, "the compile")
    assert compiler != embedded.web.child.pid
    player.play_to_the_end(player.create(bots=["normal"], position=POSITION))
    assert embedded.web.stop() == 0
    assert not is_running(compiler)


def test_a_hard_bot_waits_out_its_turn_for_a_compile_that_never_ends(embedded, importers):
    player = embedded.start().player()
    game = player.create(bots=["hard"], position=POSITION, turn_seconds=6)
    player.move(game, {"type": "play", "cards": ["5H"], "version": 0})
    wait_for(lambda: player.view(game)["version"] > 1, "the bot")
    ours, its = player.call("GET", f"/games/{game['id']}/moves")["results"][:2]
    waited = datetime.fromisoformat(its["at"]) - datetime.fromisoformat(ours["at"])
    assert (waited.total_seconds() >= 4, len(importers())) == (True, 1)


def test_only_a_worker_loads_the_kernel_at_start(embedded, importers):
    player = embedded.serve("--no-worker").player()
    game = player.create(bots=["hard"], position=POSITION)
    embedded.web.stop()
    assert importers() == []

    embedded.serve()
    wait_for(importers, "the compile")
    assert player.view(game)["id"] == game["id"]
    assert embedded.web.stop() == 0
