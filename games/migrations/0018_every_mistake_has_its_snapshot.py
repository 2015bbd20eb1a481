from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.engine.history import Snapshot, Source
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.start import first_state
from games.engine.state import State
from games.models.json_text import JsonTextField


def fill_in_snapshots(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    stored: Any = apps.get_model("games", "Mistake").objects.using(schema_editor.connection.alias)
    for pk in list(stored.filter(chosen_from__isnull=True).values_list("pk", flat=True)):
        mistake = stored.filter(pk=pk)
        try:
            chosen_from = _before(mistake.get())
        except Exception:  # A damaged game must not stop the upgrade. Its analysis still has this.
            mistake.delete()
        else:
            mistake.update(chosen_from=chosen_from)


def _before(mistake: Any) -> list[Any]:
    game = mistake.seat.game
    rules = Rules.from_dict(game.options)
    snapshot = Snapshot.first(
        State.from_dict(rules, game.lead_up.state)
        if game.from_frame
        else first_state(rules, game.players, game.deck, game.position)
    )
    revision = game.moves.get(version=1).revision - 1
    for row in game.moves.filter(version__lt=mistake.version).order_by("version"):
        snapshot = snapshot.after(row.seat, Move.from_dict(row.move), Source(row.source), row.at)
        revision = row.revision
    return [snapshot.to_dict(), revision]


class Migration(migrations.Migration):
    dependencies = [("games", "0017_abandoned_games")]

    operations = [
        migrations.RunPython(fill_in_snapshots, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="mistake",
            name="chosen_from",
            field=JsonTextField(help_text="The snapshot before the move, and its revision."),
        ),
    ]
