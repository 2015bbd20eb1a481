"""No Docker engine is needed: the file is validated, and its commands run as plain processes."""

import json
import re
import subprocess
import sys

import pytest
import yaml

from tests.system.compose import compose, project_of
from tests.system.containers import Containers
from tests.system.deployments import CHECKOUT
from tests.system.streams import Stream
from tests.system.test_operating import BACKUPS, BOT_WINS_NEXT, FIVE, History

SERVICES = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]
MANUAL = (CHECKOUT / "docs/running/compose.md").read_text()
OURS = ["web", "worker", "beat"]


def test_the_compose_file_is_valid():
    result = subprocess.run([*compose(), "config", "-q"], cwd=CHECKOUT, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def lines_of(page):
    return re.search(r"COMPOSE_FILE=docker-compose.yml:[^`]*\n", page)[0]


PUSH_LINES = lines_of((CHECKOUT / "docs/running/notifications.md").read_text())
KEYS = {"firebase": "SHITHEAD_FIREBASE_CREDENTIALS", "apple": "SHITHEAD_APPLE_KEY_FILE"}
ALL_FILES = "COMPOSE_FILE=docker-compose.yml:docker-compose.push.yml:docker-compose.apple.yml"


@pytest.mark.parametrize("keys", [["firebase"], ["apple"], ["firebase", "apple"]])
def test_the_manuals_lines_hand_the_keys_to_each_of_our_containers(configure, keys):
    lines = "".join(PUSH_LINES if key == "firebase" else lines_of(MANUAL) for key in keys)
    project = project_of(configure(lines + (ALL_FILES if len(keys) > 1 else "")))
    for key in keys:
        assert f"{KEYS[key]}={project['secrets'][key]['file']}\n" in lines
    for name, service in project["services"].items():
        mounted = {it["source"]: it["target"] for it in service.get("secrets", ())}
        if name in OURS:
            assert mounted == {key: service["environment"][KEYS[key]] for key in keys}
            assert "DATABASE_URL" in service["environment"]
        else:
            assert mounted == {}


@pytest.mark.parametrize(("file", "key"), [("push", "firebase"), ("apple", "apple")])
def test_a_mount_without_its_key_is_refused_by_name(configure, file, key):
    result = configure(f"COMPOSE_FILE=docker-compose.yml:docker-compose.{file}.yml")
    assert result.returncode != 0
    assert KEYS[key] in result.stderr


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_the_settings_file_overrides_a_url_and_the_shell_does_not(configure, name):
    services = project_of(configure(f"{name}=from://file"))["services"]
    assert {services[it]["environment"][name] for it in OURS} == {"from://file"}
    assert project_of(configure("", **{name: "another://project"})) == project_of(configure(""))


@pytest.mark.parametrize(
    ("line", "published"),
    [("", ("127.0.0.1", "8000")), ("SHITHEAD_PUBLISH=0.0.0.0:80", ("0.0.0.0", "80"))],
)
def test_the_port_is_local_until_a_setting_publishes_it(configure, line, published):
    [port] = project_of(configure(line))["services"]["web"]["ports"]
    assert (port["host_ip"], str(port["published"])) == published


def test_the_stores_are_on_no_network_and_no_folder_of_the_host(configure):
    services = project_of(configure(""))["services"]
    for store in services["postgres"], services["redis"]:
        assert store.get("network_mode") == "none"
        assert {mount["type"] for mount in store["volumes"]} == {"volume"}


def test_only_single_quotes_keep_a_dollar_in_a_setting(configure):
    result = configure("WORD=x\nBARE=a$WORD\nDOUBLE=\"a$WORD\"\nSINGLE='a$WORD'\n")
    given = json.loads(result.stdout)["services"]["web"]["environment"]
    # Compose prints a literal dollar as two.
    assert (given["BARE"], given["DOUBLE"], given["SINGLE"]) == ("ax", "ax", "a$$WORD")


def test_no_log_grows_until_the_disk_is_full():
    assert all(service.get("logging") == {"driver": "local"} for service in SERVICES.values())


@pytest.fixture
def containers(configure):
    with Containers(project_of(configure(""))) as it:
        it.create_database()
        yield it


def test_the_compose_commands_play_a_game_and_pass_the_health_checks(containers, tmp_path):
    containers.start_stores()
    site = containers.start_app(tmp_path)
    player = site.player()
    game = player.create(bots=["normal"], position=BOT_WINS_NEXT)
    with Stream(player, game) as stream:
        player.move(game, FIVE)
        assert any(event.data.get("status") == "finished" for event in stream)
    assert [process.child.poll() for process in site.processes] == [None] * 3
    assert [it.output for it in site.processes if re.search("WARNING|ERROR", it.output)] == []

    check = re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", (CHECKOUT / "Dockerfile").read_text())[1]
    _, *arguments = json.loads(check.replace("http://127.0.0.1:8000", site.url))
    subprocess.run([sys.executable, *arguments], check=True, env={"no_proxy": "*"})

    dump = re.search(r"docker compose exec -T (postgres pg_dump .*?) >", BACKUPS)[1]
    assert containers.execute(*dump.split()).stdout.startswith(b"PGDMP")

    # Our containers run as a user of their own, and Redis has no port even in its container.
    sockets = [path for path in containers.root.glob("*/*") if path.is_socket()]
    assert [path.stat().st_mode & 0o006 for path in sockets] == [0o006] * 2
    _, *ping = SERVICES["redis"]["healthcheck"]["test"]
    assert containers.execute("redis", *ping[:-1], "config", "get", "port").stdout == b"port\n0\n"


def test_a_volume_that_was_filled_over_the_network_opens(containers, embedded):
    earlier = containers.start_postgres("-h", "127.0.0.1")
    embedded.env["DATABASE_URL"] = f"postgres://shithead@127.0.0.1:{containers.port}/shithead"
    history = History(embedded.serve("--no-worker"))
    embedded.web.stop()
    earlier.stop()

    containers.start_stores()
    url = containers.services["web"]["environment"]["DATABASE_URL"]
    embedded.env |= {"DATABASE_URL": containers.outside("web", url), "PGPORT": containers.port}
    history.assert_carries_on(embedded)
