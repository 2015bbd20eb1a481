import re
import subprocess

import pytest

from tests.system.deployments import CHECKOUT
from tests.system.process import PATIENCE, program

README = (CHECKOUT / "README.md").read_text(encoding="utf-8")


@pytest.mark.first_start
def test_the_first_game_plays_to_its_end(embedded):
    for needed in "bash", "curl", "jq":
        program(needed)
    script = re.search(r"## A first game.*?```sh\n(.*?)```", README, re.DOTALL)[1]
    script = script.replace("http://127.0.0.1:8000", embedded.start().url)
    played = subprocess.run(
        ["bash", "-eu", "-c", script], capture_output=True, text=True, timeout=3 * PATIENCE
    )
    assert played.returncode == 0, played.stderr
    assert played.stdout.splitlines()[-1] in ("Ada lost.", "Bot 1 lost.")
