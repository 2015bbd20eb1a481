"""Django is imported inside functions: models need it set up first, and `--help` does not."""

import sys
from itertools import chain
from pathlib import Path
from uuid import UUID

import click

BATCH = 500


@click.command()
def verify() -> None:
    """Rebuild every stored game from its log, and name each that disagrees.

    It changes nothing, is safe while the server runs, and exits with status 1 if any game is wrong.
    """
    from django.db import DatabaseError, connection

    from config.lib.startup import set_up_django

    set_up_django()
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not Path(name).exists():
        raise click.ClickException(f"There is no database at {name}. Check SHITHEAD_DATA_DIR.")
    try:
        checked, wrong = _check_every_game()
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise click.ClickException(f"Cannot read the database {name}: {reason}") from None
    click.echo(f"Games checked: {checked}. Wrong: {wrong}.")
    sys.exit(1 if wrong else 0)


def _check_every_game() -> tuple[int, int]:
    from games.models import Game
    from games.queries.batches import in_batches

    checked = wrong = 0
    total = Game.objects.count()
    with click.progressbar(length=total, label="Verifying", file=sys.stderr) as progress:
        for (game_id,) in chain.from_iterable(in_batches(Game.objects.all(), "pk", BATCH)):
            checked += 1
            if faults := _faults(game_id):
                wrong += 1
                if sys.stderr.isatty():
                    click.echo("\r\033[K", nl=False, err=True)  # Clears the bar's line.
                click.echo(f"{game_id}: {'; '.join(faults)}")
            progress.update(1)
    return checked, wrong


def _faults(game_id: UUID) -> list[str]:
    from config.lib.refusals import Refusal
    from games.actions.changes import locked
    from games.models import Game
    from games.queries.verify import faults_of, unreadable

    try:
        game = Game.objects.filter(pk=game_id).first()
    except ValueError as error:  # A text column does not hold JSON.
        return [unreadable(error)]
    if game is None or not faults_of(game):
        return []
    # The fault may only be a move made between two reads, so check again under the lock.
    try:
        with locked(game_id) as game:
            return faults_of(game)
    except Refusal:  # It was deleted.
        return []
