"""Staff's actions from the shell. Their imports are late, so that `--help` is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from config.lib.refusals import Refusal

if TYPE_CHECKING:
    from accounts.models import User


@click.command()
@click.argument("user")
@click.option("--reason", metavar="TEXT", help="What the user is shown.")
@click.option("--days", type=int, metavar="N", help="How long it lasts.  [default: for good]")
@click.option("--lift", is_flag=True, help="End the suspension instead.")
def suspend(user: str, reason: str | None, days: int | None, lift: bool) -> None:
    """Suspend USER, an id or a username, and resign their games."""
    if lift and days is not None:
        raise click.UsageError("--lift takes no --days.")
    if not lift and reason is None:
        raise click.UsageError("Give a --reason. The user is shown it.")
    with _acting_on(user) as found:
        from accounts.actions.restrictions import for_how_long
        from moderation.actions import sanctions
        from moderation.actions.decisions import Decision

        if lift:
            sanctions.lift(found, Decision(reason or "Staff have reviewed it."))
            click.echo(f"{found.pk} is no longer suspended.")
        else:
            sanctions.suspend(found, Decision(reason or ""), days)
            found.refresh_from_db()
            click.echo(f"{found.pk} is suspended {for_how_long(found.suspended_until)}.")


@click.command()
@click.argument("user")
def reset_second_factor(user: str) -> None:
    """Let USER, a member of staff, set up a new authenticator."""
    with _acting_on(user) as found:
        from moderation.actions import support
        from moderation.actions.decisions import Decision

        support.reset_second_factor(found, Decision("The operator reset it."))
        click.echo("They will be asked for a new one at their next login to the admin.")


@contextmanager
def _acting_on(id_or_username: str) -> Iterator["User"]:
    from config.lib.startup import set_up_database

    set_up_database()
    from moderation.queries.finding import user_known_as

    if (user := user_known_as(id_or_username)) is None:
        raise click.ClickException(f"No user has the id or username {id_or_username!r}.")
    try:
        yield user
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
