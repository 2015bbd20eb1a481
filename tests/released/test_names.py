"""The names of release 1095b98 that operators, queued messages and its migrations rely on.

Code may move, so this file imports nothing of the product but those names. The lists only grow.
"""

import inspect
import logging
import pkgutil
import re
import runpy
import tomllib
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest
from click.testing import CliRunner

CHECKOUT = Path(__file__).parents[2]

CALLABLES = [
    "config.asgi:application",
    "config.cli:main",
    # The released migrations import these.
    "accounts.names:generate_name",
    "accounts.names:validate_name",
    "accounts.names:validate_username",
    "games.models.json_text:JsonTextField",
]

# A message that the release left in Redis has this many arguments.
TASKS = {
    "accounts.finish_deletions": 0,
    "accounts.send_reset_mail": 1,
    "games.advance": 2,
    "games.analyse": 1,
    "games.delete_abandoned_guests": 0,
    "games.push": 3,
    "games.sweep": 0,
    "games.think": 2,
    "games.warm_up": 0,
    "pulse": 1,
}

QUEUES = {"games", "thinking", "analysis", "push", "mail"}

LOGGERS = {
    "accounts.actions.deletion",
    "config.background.pool",
    "config.background.worker",
    "config.celery",
    "config.http.handlers",
    "config.redis",
    "config.requests",
    "games.actions.advance",
    "games.bots.hard",
    "games.bots.loading",
    "games.live.hub",
    "games.live.listener",
    "games.push.delivery",
    "games.tasks.kernel",
}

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

# What `python -m` runs. A program without flags has no help: it would start its work.
PROGRAMS = {
    "benchmarks.bot_latency": "",
    "benchmarks.deadlines": "--count",
    "benchmarks.frames": "",
    "benchmarks.long_games": "--games --move",
    "benchmarks.memory": "--moves",
    "benchmarks.move_cpu": "--games --seconds --in-turn-with",
    "benchmarks.outage": "",
    "benchmarks.stored_games": "--few --many --rounds",
    "benchmarks.streams": "",
    "benchmarks.thinking": "",
    "games.bots.kernel.training": "--steps",
}


def missing_from(text, words):
    return set(words.split()) - set(re.findall(r"[\w-]+", text))


def shipped_modules():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    for folder in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        package = import_module(Path(folder).name)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not found.name.endswith(".__main__"):
                yield import_module(found.name)


@pytest.fixture
def celery():
    app = resolve_name("config.celery:app")
    app.loader.import_default_modules()
    return app


@pytest.mark.parametrize("name", CALLABLES)
def test_a_released_import_path_works(name):
    assert callable(resolve_name(name))


@pytest.mark.parametrize("name", TASKS)
def test_a_released_task_takes_the_message_that_the_release_sent(celery, name):
    arguments = [None] * TASKS[name]
    assert len(inspect.signature(celery.tasks[name].run).bind(*arguments).args) == TASKS[name]


def test_the_released_queues_are_worked_on(celery):
    assert QUEUES - {queue.name for queue in celery.conf.task_queues} == set()


def test_the_released_loggers_are_in_use(numba):
    """A moved module that asks for `getLogger(__name__)` would slip past an operator's filters."""
    values = (value for module in shipped_modules() for value in vars(module).values())
    assert LOGGERS - {it.name for it in values if type(it) is logging.Logger} == set()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_released_command_keeps_its_flags(command):
    result = CliRunner().invoke(resolve_name("config.cli:main"), [*command.split(), "--help"])
    assert result.exit_code == 0, result.output
    assert missing_from(result.output, COMMANDS[command]) == set()


@pytest.mark.parametrize("name", [name for name, flags in PROGRAMS.items() if not flags])
def test_a_released_program_is_there(name):
    assert '__name__ == "__main__"' in inspect.getsource(import_module(name))


@pytest.mark.filterwarnings("ignore:.*found in sys.modules:RuntimeWarning")
@pytest.mark.parametrize("name", [name for name, flags in PROGRAMS.items() if flags])
def test_a_released_program_keeps_its_flags(name, monkeypatch, capsys, request):
    if name.startswith("games.bots.kernel"):
        request.getfixturevalue("numba")
    monkeypatch.setattr("sys.argv", [name, "--help"])
    with pytest.raises(SystemExit, match=r"^0$"):
        runpy.run_module(name, run_name="__main__")
    assert missing_from(capsys.readouterr().out, PROGRAMS[name]) == set()
