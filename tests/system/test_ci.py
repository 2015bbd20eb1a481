"""A mistake in how CI runs its stages could pass a failing check."""

import subprocess
import sys

import pytest

from tests.system.deployments import CHECKOUT
from tests.system.process import PATIENCE, Process, program, wait_for
from tests.system.test_thinking import is_running

STAGES = f"""
set -euo pipefail
scratch=.
source '{CHECKOUT}/.ci/stages.sh'
await() {{ until [[ -e $1 ]]; do sleep 0.02; done; }}
ping() {{ echo ping 1; touch pinged; await ponged; echo ping 2; }}
pong() {{ await pinged; echo pong 1 >&2; touch ponged; echo pong 2; }}
broken() {{ step false; echo carried on; }}
endless() {{ echo so far; sleep 60 & echo $! >pid.new; mv pid.new pid; wait; }}
interruptible() {{ '{sys.executable}' -c 'import signal; print(signal.getsignal(signal.SIGINT))'; }}
"""


def script(line):
    program("flock")
    return [program("bash"), "-c", STAGES + line]


@pytest.fixture
def run(tmp_path):
    options = {"cwd": tmp_path, "capture_output": True, "text": True, "timeout": PATIENCE}
    return lambda line: subprocess.run(script(line), **options)


def test_stages_run_at_once_and_each_ones_output_stays_together(run):
    result = run("side_by_side ping pong interruptible")
    assert (result.returncode, result.stderr) == (0, "")
    assert "#### ping\nping 1\nping 2\n" in result.stdout
    assert "#### pong\npong 1\npong 2\n" in result.stdout
    assert "default_int_handler" in result.stdout


@pytest.mark.parametrize("stages", ["broken ping pong", "ping pong broken"])
def test_a_failing_step_ends_its_stage_and_fails_the_run_after_the_others(run, stages):
    result = run(f"side_by_side {stages}; echo carried on")
    assert result.returncode == 1
    assert "carried on" not in result.stdout
    assert "ping 2" in result.stdout
    assert result.stdout.endswith("#### Failed: broken\n")


def test_a_run_that_is_stopped_shows_its_output_and_leaves_no_process(tmp_path):
    with Process(script("side_by_side endless"), cwd=tmp_path) as ci:
        wait_for((tmp_path / "pid").exists, "the stage")
        assert ci.stop() == 1
    assert "so far" in ci.output
    wait_for(lambda: not is_running(int((tmp_path / "pid").read_text())), "its end", seconds=30)
