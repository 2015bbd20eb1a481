"""Which processes load the hard bot's kernel, and that nothing waits for it."""

import os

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


def test_the_first_hard_bot_starts_a_compile_that_holds_nothing_up(embedded, importers):
    player = embedded.start().player()
    player.play_to_the_end(player.create(bots=["normal"], position=POSITION))
    assert "kernel" not in embedded.web.output

    game = player.create(bots=["hard"], position=POSITION)
    [compiler] = wait_for(importers, "the compile")
    assert compiler != embedded.web.child.pid
    player.play_to_the_end(game)
    assert embedded.web.stop() == 0
    assert not is_running(compiler)


@pytest.mark.parametrize("reason", ["a cache", "an unfinished game"])
def test_only_a_worker_loads_the_kernel_at_start(embedded, importers, reason):
    player = embedded.serve("--no-worker").player()
    game = player.create(bots=["hard"], position=POSITION)
    if reason == "a cache":
        player.move(game, {"type": "resign"})
        (embedded.data / "kernel").mkdir()
    embedded.web.stop()
    assert importers() == []

    embedded.serve()
    wait_for(importers, "the compile")
    assert player.view(game)["id"] == game["id"]
    assert embedded.web.stop() == 0
