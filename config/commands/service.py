"""The commands that run the service. Their slow imports are late, so that `--help` is quick."""

import logging
import signal
import sys
import time
from contextlib import nullcontext
from typing import NoReturn

import click
from django.conf import settings

from config.lib.errors import CannotStart


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on. 0 takes a free one.",
)
@click.option("--no-worker", is_flag=True, help="Leave the worker and beat to other processes.")
def serve(host: str, port: int, no_worker: bool) -> None:
    """Run the API, with a worker and beat inside it."""
    _exit_on_signals()
    from django.db import connection

    from config.lib import metrics, redis, startup
    from config.server import cores, listening

    listener = listening.listen(host, port)
    startup.set_up_database()
    _check_mail()

    from config.lib.queues import QUEUES
    from config.workers.threads import Background

    def greet() -> None:
        url = listening.url_of(listener)
        click.echo(f"Listening on {url}\nAPI docs at {url}/api/v1/docs")
        if connection.vendor == "sqlite":
            click.echo(f"Games are kept in {settings.DATA_DIR}")

    if no_worker and not settings.REDIS_URL:
        click.echo("No worker and no REDIS_URL: bots, clocks and mail will not run.", err=True)
    redis.attempt(lambda client: client.ping())  # Logs a warning if Redis is away.
    metrics.keep_sharing()
    if no_worker and settings.ONE_CORE:  # A worker's bots think on all cores.
        cores.keep_threads_together()
    with Background() if no_worker else Background(QUEUES, beat=True) as background:
        listening.Server(on_started=greet, on_stopping=background.ask_to_stop).run([listener])


@click.command()
@click.option("--queues", metavar="NAME,...", help="The queues to work on.  [default: all]")
def worker(queues: str | None) -> None:
    """Run the tasks that reach Redis: bots, time-outs, mail."""
    _exit_on_signals()
    from config.lib import metrics
    from config.lib.queues import QUEUES
    from config.lib.startup import set_up_database
    from config.workers.threads import Background

    names = list(dict.fromkeys((queues or "").replace(",", " ").split() or QUEUES))
    if "games" in names and "unattended" not in names:  # Or some games would never move.
        names.append("unattended")
    if unknown := [name for name in names if name not in QUEUES]:
        raise CannotStart(f"There is no queue {unknown[0]!r}. Choose from {', '.join(QUEUES)}.")
    _require_redis("worker")
    set_up_database()
    _check_mail()
    metrics.keep_sharing()
    with Background(names):
        click.echo(f"Working on {', '.join(names)}")
        _wait_for_a_signal()


@click.command()
def beat() -> None:
    """Send the regular tasks to Redis, such as the sweep."""
    _exit_on_signals()
    from config.workers.threads import Background

    _require_redis("beat")
    with Background(beat=True):
        click.echo("Beat is running")
        _wait_for_a_signal()


@click.command(
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False},
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands, such as createsuperuser."""
    from django.core.management import (
        CommandParser,
        execute_from_command_line,
        handle_default_options,
    )

    from config.lib.startup import lift_time_limits, migration_lock, set_up_django

    early = CommandParser(add_help=False, allow_abbrev=False)
    early.add_argument("--settings")
    early.add_argument("--pythonpath")
    handle_default_options(early.parse_known_args(arguments)[0])
    set_up_django()
    migrating = arguments[:1] == ("migrate",)
    with migration_lock() if migrating else nullcontext():
        if migrating:
            lift_time_limits()
        execute_from_command_line([click.get_current_context().command_path, *arguments])


def _require_redis(command: str) -> None:
    from config.lib.startup import load_settings

    load_settings()
    if not settings.REDIS_URL:
        raise CannotStart(f"Set REDIS_URL to run a separate {command}; `serve` has its own.")


def _check_mail() -> None:
    if settings.MAIL_LACKS_SENDER:
        logging.getLogger(__name__).warning(
            "Mail from %s is likely to be rejected. Set SHITHEAD_EMAIL_FROM, "
            "or SHITHEAD_PUBLIC_URL to an address with a domain name.",
            settings.DEFAULT_FROM_EMAIL,
        )


def _exit_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def _wait_for_a_signal() -> NoReturn:
    while True:
        time.sleep(1)
