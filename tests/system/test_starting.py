import re
import socket
import stat

import httpx
import pytest

from tests.system.deployments import url_of
from tests.system.process import free_port

pytestmark = pytest.mark.first_start


def refusal(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


def test_servers_that_start_together_migrate_once_and_share_a_key(deployment):
    servers = [deployment.spawn("serve", "--port", 0) for _ in range(2)]
    assert deployment.run("manage", "migrate").returncode == 0
    for server in servers:
        assert httpx.get(f"{url_of(server)}/healthz", trust_env=False).status_code == 200
    applied = deployment.query("SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied)) > 0
    [key] = deployment.data.glob("secret*")
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_serve_says_where_the_docs_are_whatever_files_lie_in_the_current_folder(embedded):
    for name in ("config", "games", "uvloop", "kombu"):
        (embedded.folder / f"{name}.py").write_text("raise SystemExit('shadowed')")
    docs = embedded.start().web.wait_to_say(r"API docs at (\S+)\n")[1]
    assert httpx.get(docs, trust_env=False).status_code == 200
    script = f"{embedded.url}/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    assert httpx.get(script, trust_env=False).status_code == 200
    assert "WARNING" not in embedded.web.output


def test_a_good_start_on_postgresql_logs_no_warning(production):
    assert "WARNING" not in production.serve("--no-worker").web.output


def test_a_mail_server_without_a_sender_gets_a_warning(embedded, redis):
    embedded.env["SHITHEAD_EMAIL_URL"] = f"smtp://127.0.0.1:{free_port()}"
    embedded.env["REDIS_URL"] = redis.url
    embedded.start()
    for process in (embedded.web, embedded.worker):
        assert re.search("WARNING .*palace@localhost.*SHITHEAD_EMAIL_FROM", process.output)


def test_a_busy_port_gets_one_line(embedded):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(embedded.run("serve", "--port", port))


def test_an_unwritable_data_folder_gets_one_line(embedded):
    embedded.data.write_text("A file is in the way, which stops even root.")
    assert "SHITHEAD_DATA_DIR" in refusal(embedded.run("serve", "--port", 0))


def test_a_lock_that_cannot_be_taken_gets_one_line(embedded):
    (embedded.data / "migrate.lock").mkdir(parents=True)
    assert "migrate.lock" in refusal(embedded.run("serve", "--port", 0))


def test_a_damaged_database_gets_one_line(embedded):
    embedded.data.mkdir()
    (embedded.data / "db.sqlite3").write_text("Not a database. " * 100)
    assert "db.sqlite3" in refusal(embedded.run("serve", "--port", 0))


def test_an_unreachable_database_gets_one_line_without_its_password(embedded):
    embedded.env["DATABASE_URL"] = f"postgres://ada:hunter2@127.0.0.1:{free_port()}/cards"
    line = refusal(embedded.run("serve", "--port", 0))
    assert "DATABASE_URL" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["manage", "check"]])
def test_a_bad_setting_gets_one_line(embedded, command):
    embedded.env["SHITHEAD_PROXIES"] = "many"
    assert "SHITHEAD_PROXIES must be a whole number" in refusal(embedded.run(*command))


def test_a_separate_worker_needs_redis_and_real_queues(embedded):
    assert "REDIS_URL" in refusal(embedded.run("worker"))
    assert "no queue 'gmaes'" in refusal(embedded.run("worker", "--queues", "gmaes"))
