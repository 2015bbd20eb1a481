"""The commands and flags that the manual has shown. Operators' scripts use them."""

import re

import pytest
from click.testing import CliRunner

from config.cli import main

# Each command, and the flags and choices that its help must offer.
COMMANDS = {
    "": "-h --help --version manage",
    "serve": "--host --port --no-worker",
    "worker": "--queues",
    "beat": "",
    "bench": "--games --players --seconds --think",
    "backup": "",
    "import-sqlite": "",
    "verify": "",
    "replay": "--seat --color --no-color",
    "arena": "--rule-set --games --seed --playouts --jobs easy normal hard baseline",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_released_command_keeps_its_flags(command):
    result = CliRunner().invoke(main, [*command.split(), "--help"])
    assert result.exit_code == 0, result.output
    assert set(COMMANDS[command].split()) - set(re.findall(r"[\w-]+", result.output)) == set()
