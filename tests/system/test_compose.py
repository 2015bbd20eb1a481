"""No Docker engine is needed: the file is validated, and its commands run as plain processes."""

import json
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.system.deployments import CHECKOUT, url_of
from tests.system.process import clean_environment, missing

SERVICES = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]


def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            answer = subprocess.run([*command, "version"], capture_output=True)
            if answer.returncode == 0:
                return command
    return missing("Docker Compose")


def test_the_compose_file_is_valid():
    result = subprocess.run([*compose(), "config", "-q"], cwd=CHECKOUT, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.fixture
def configure(tmp_path):
    """`configure(text)` asks Compose what it would run with that text in `.env`."""
    for file in CHECKOUT.glob("docker-compose*.yml"):
        shutil.copy(file, tmp_path)

    def run(text):
        (tmp_path / ".env").write_text(text)
        command = [*compose(), "config", "--format", "json"]
        env = clean_environment()
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def test_the_manuals_lines_hand_the_firebase_key_to_each_of_our_containers(configure):
    lines = re.search(r"COMPOSE_FILE=[^`]*", (CHECKOUT / "docs/push-and-bots.md").read_text())[0]
    result = configure(lines)
    assert (result.returncode, result.stderr) == (0, "")
    project = json.loads(result.stdout)
    assert f"CREDENTIALS={project['secrets']['firebase']['file']}\n" in lines
    for service in project["services"].values():
        if "build" in service:
            [secret] = service["secrets"]
            assert secret["source"] == "firebase"
            assert service["environment"]["SHITHEAD_FIREBASE_CREDENTIALS"] == secret["target"]
            assert "DATABASE_URL" in service["environment"]
        else:
            assert "secrets" not in service


def test_push_without_a_key_is_refused_by_name(configure):
    result = configure("COMPOSE_FILE=docker-compose.yml:docker-compose.push.yml")
    assert result.returncode != 0
    assert "SHITHEAD_FIREBASE_CREDENTIALS" in result.stderr


def test_only_single_quotes_keep_a_dollar_in_a_setting(configure):
    result = configure("WORD=x\nBARE=a$WORD\nDOUBLE=\"a$WORD\"\nSINGLE='a$WORD'\n")
    given = json.loads(result.stdout)["services"]["web"]["environment"]
    # Compose prints a literal dollar as two.
    assert (given["BARE"], given["DOUBLE"], given["SINGLE"]) == ("ax", "ax", "a$$WORD")


def test_no_log_grows_until_the_disk_is_full():
    assert all(service.get("logging") == {"driver": "local"} for service in SERVICES.values())


def test_the_compose_commands_play_a_game_and_pass_the_health_check(production):
    def start(service):
        assert set(SERVICES[service]["environment"]) == {"DATABASE_URL", "REDIS_URL"}
        name, *arguments = SERVICES[service]["command"]
        assert name == "shithead"
        # Only the address differs, so that the test opens no port to the network.
        local = {"0.0.0.0": "127.0.0.1", "8000": "0"}
        return production.spawn(*(local.get(word, word) for word in arguments))

    production.web, production.worker, production.beat = map(start, ["web", "worker", "beat"])
    production.url = url_of(production.web)
    player = production.player()
    assert player.play_to_the_end(player.create(bots=["normal"]))["loser"] is not None
    assert [process.child.poll() for process in production.processes] == [None] * 3

    check = re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", (CHECKOUT / "Dockerfile").read_text())[1]
    _, *arguments = json.loads(check.replace("http://127.0.0.1:8000", production.url))
    subprocess.run([sys.executable, *arguments], check=True, env={"no_proxy": "*"})
