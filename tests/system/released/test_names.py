"""The names that a release gave its users, and that only a real process shows."""

import re
import subprocess
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.system.deployments import CHECKOUT
from tests.system.process import PATIENCE, Process, wait_for
from tests.system.released.visits import ask

# A value for each variable. The part in brackets must then show in Django's settings.
SETTINGS = {
    "DATABASE_URL": "postgres://test@127.0.0.1:1/[some_database]",
    "REDIS_URL": "redis://[127.0.0.1:2]/0",
    "SHITHEAD_ALLOWED_HOSTS": "[allowed.example]",
    "SHITHEAD_BODY_SECONDS": "[587]",
    "SHITHEAD_CORS_ORIGINS": "[https://origin.example]",
    "SHITHEAD_DATABASE_CONNECTIONS": "[937]",
    "SHITHEAD_DATA_DIR": "[some_folder]",
    "SHITHEAD_EMAIL_FROM": "[sender@from.example]",
    "SHITHEAD_EMAIL_URL": "smtp://[some_user]:password@127.0.0.1:3",
    "SHITHEAD_GUEST_DAYS": "[31415]",
    "SHITHEAD_MAX_BODY_BYTES": "[271828]",
    "SHITHEAD_METRICS_TOKEN": "[some_token]",
    "SHITHEAD_PUBLIC_URL": "[http://public.example]",
    "SHITHEAD_SECRET_KEY": "[some_secret]",
    "SHITHEAD_WEB_THREADS": "[251]",
}

# No value of these would stand out, so they show that they are read by refusing a bad one.
CHECKED_SETTINGS = [
    "SHITHEAD_DEBUG",
    "SHITHEAD_FIREBASE_CREDENTIALS",
    "SHITHEAD_LOG_LEVEL",
    "SHITHEAD_ONE_CORE",
    "SHITHEAD_PROXIES",
    "SHITHEAD_RATE_LIMITS",
]

METRICS = {
    "palace_database_connections_in_use": "process",
    "palace_lateness_seconds_bucket": "process work le",
    "palace_moves_total": "process source",
    "palace_request_seconds_bucket": "process method route le",
    "palace_requests_total": "process method route status",
    "palace_streams": "process",
}
LINUX_METRICS = {"process_cpu_seconds_total": "process", "process_resident_memory_bytes": "process"}

LIMITS = """
    analysed_moves analyses_per_hour blocks body_bytes body_seconds devices guest_days
    history_page_size imports_per_hour invitations_per_hour invite_codes_per_minute json_depth
    lobby_seconds logins_per_minute mail_requests_per_hour mails_per_hour max_pace_seconds
    max_players max_turn_seconds min_players min_turn_seconds missed_turns moves_per_minute
    name_length open_games page_size password_guesses_per_hour record_moves reports_per_hour
    sign_ups_per_hour streams wrong_passwords_per_hour
"""

# The routes that the schema leaves out. People hold links to some of them.
PAGES = "/ /join/{code} /game/{id} /replay/{id} /admin/login/ /api/v1/docs /api/v1/schema"


def python(site, *arguments):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command, env=site.env, cwd=site.folder, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_released_variables_reach_the_released_settings_module(embedded):
    embedded.env |= {name: re.sub(r"[][]", "", value) for name, value in SETTINGS.items()}
    shown = python(embedded, "-m", "django", "diffsettings", "--settings", "config.settings")
    parts = {name: re.search(r"\[(.+)\]", value)[1] for name, value in SETTINGS.items()}
    assert [name for name, part in parts.items() if not re.search(rf"\b{part}\b", shown)] == []


@pytest.mark.parametrize("name", CHECKED_SETTINGS)
def test_a_released_variable_is_still_checked(embedded, name):
    embedded.env[name] = "nonsense"
    done = embedded.run("manage", "check")
    assert done.returncode == 1
    assert name in done.stderr


def test_manage_py_has_the_command_that_the_manual_names(embedded):
    assert "createsuperuser" in python(embedded, CHECKOUT / "manage.py", "help", "--commands")


def test_celery_finds_the_app_under_its_released_name(embedded):
    assert "thinking" in python(embedded, "-m", "celery", "-A", "config", "report")


def test_another_server_can_run_the_released_asgi_application(embedded):
    assert embedded.run("manage", "migrate").returncode == 0
    command = [sys.executable, "-m", "uvicorn", "config.asgi:application", "--port", 0]
    env = embedded.env | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    with Process(command, env=env, cwd=embedded.folder) as server:
        embedded.url = server.wait_to_say(r"running on (http://\S+)")[1]
        assert ask(embedded, None, "/rule-sets")["status"] == 200


def test_a_server_shows_the_released_metrics_limits_pages_and_log(embedded):
    embedded.env["SHITHEAD_METRICS_TOKEN"] = "token"
    player = embedded.start().player()
    game = player.create(bots=["normal"])
    wait_for(lambda: player.view(game)["version"], "the bot's move")
    player.move(game, {"type": "ready"})

    scrape = player.http.get(f"{embedded.url}/metrics", headers={"Authorization": "Bearer token"})
    families = text_string_to_metric_families(scrape.text)
    labels = {sample.name: set(sample.labels) for family in families for sample in family.samples}
    for name, wanted in (METRICS | (LINUX_METRICS if sys.platform == "linux" else {})).items():
        assert set(wanted.split()) <= labels[name]

    assert set(LIMITS.split()) - player.call("GET", "/meta")["limits"].keys() == set()
    for page in PAGES.format(code="ABCDEF", id=game["id"]).split():
        assert player.http.get(embedded.url + page).status_code == 200, page
    embedded.web.wait_to_say(r"INFO config\.requests \[\w+\] POST /api/v1/games 201 ")
