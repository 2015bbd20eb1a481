import io
import os
import sys
from typing import BinaryIO

import click

from games.commands.story import Story
from games.engine.record import Record

MAX_FILE_BYTES = 2**24


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--seat", type=click.IntRange(min=0), help="Show only what this seat could see.")
@click.option("--color/--no-color", default=None, help="[default: in a terminal, unless NO_COLOR]")
def replay(file: BinaryIO, seat: int | None, color: bool | None) -> None:
    """Tell the game in an exported record, move by move.

    It needs no server or database. A FILE of - is standard input.
    """
    record = _read(file)
    if seat is not None and seat >= len(record.seats):
        seats = ", ".join(f"{number} ({one.name})" for number, one in enumerate(record.seats))
        raise click.BadParameter(f"The seats are {seats}.", param_hint="--seat")
    if color is None and os.environ.get("NO_COLOR"):
        color = False
    # On Windows, redirected output may be in an encoding that lacks the suits, or a name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # A locale that claims ASCII is merely unset, and click writes UTF-8 to it.
    encoding = sys.stdout.encoding
    symbols = encoding in (None, "ascii") or bool("♠".encode(encoding, "ignore"))
    for line in Story(record, seat, symbols=symbols).lines():
        click.echo(line, color=color)


def _read(file: BinaryIO) -> Record:
    from django.conf import settings

    # The API's reader needs some settings. The project's own would create the data folder.
    if not settings.configured:
        settings.configure(USE_I18N=False)

    from config.lib.refusals import Refusal
    from games.api.serializers.records import read_record

    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise click.ClickException(f"A record is at most {MAX_FILE_BYTES // 2**20} MiB.")
    try:
        return read_record(content)
    except Refusal as refusal:
        # It may quote the file, which must not steer the terminal.
        reason = "".join(char if char.isprintable() else "?" for char in refusal.detail[:1000])
        raise click.ClickException(reason.replace("The body", "The file")) from None
