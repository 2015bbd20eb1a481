"""Django is imported inside the command: models need it set up first, and `--help` does not."""

import sys

import click


@click.command()
def pack() -> None:
    """Pack the logs of finished games now, as a worker otherwise does over time.

    It is safe to kill, and to run beside the server or beside itself.
    """
    from config.lib.startup import set_up_database

    set_up_database()

    from games.actions import packing
    from games.models import Game

    tried, left = 0, Game.objects.filter(unpackable=True)
    left_before = left.count()
    games = packing.unpacked()
    with click.progressbar(length=games.count(), label="Packing", file=sys.stderr) as bar:
        while packing.pack_next(games):
            tried += 1
            bar.update(1)
    left_now = left.count()
    click.echo(f"Games packed: {max(tried - (left_now - left_before), 0)}.")
    if left_now:
        click.echo(f"Left as they are: {left_now}. `shithead verify` says what is wrong with them.")
