import zlib
from typing import Any

import django.db.models.deletion
import orjson
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Cast

import games.models.json_text
from games.engine.rules import Rules
from games.engine.start import EarlierMove, first_state


def move_earlier_moves(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    stored: Any = apps.get_model("games", "Game").objects.using(database)
    lead_ups = apps.get_model("games", "LeadUp").objects.using(database)
    played_on = stored.filter(earlier_moves__isnull=False)
    for game_id in list(played_on.values_list("pk", flat=True)):
        game = stored.filter(pk=game_id)
        text = game.values_list(Cast("earlier_moves", models.TextField()), flat=True).get()
        try:
            derived = _derived(game, text)
        except Exception:  # A damaged game must not stop the upgrade. `verify` names it.
            derived = {"state": {}, "resigned": []}
        lead_ups.create(game_id=game_id, earlier_moves=zlib.compress(text.encode()), **derived)
    played_on.update(from_frame=True)


def _derived(game: Any, text: str) -> dict[str, Any]:
    columns = ("options", "players", "deck", "position")
    options, players, deck, position = game.values_list(*columns).get()
    moves = [EarlierMove.from_dict(move) for move in orjson.loads(text)]
    return {
        "state": first_state(Rules.from_dict(options), players, deck, position, moves).to_dict(),
        "resigned": [seat for seat, move in moves if move.type == "resign"],
    }


def put_them_back(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    stored: Any = apps.get_model("games", "Game").objects.using(database)
    for lead_up in apps.get_model("games", "LeadUp").objects.using(database).iterator(100):
        moves = orjson.loads(zlib.decompress(lead_up.earlier_moves))
        stored.filter(pk=lead_up.game_id).update(earlier_moves=moves)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_due_digests_and_analyses")]

    operations = [
        migrations.CreateModel(
            name="LeadUp",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="lead_up",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("earlier_moves", models.BinaryField(help_text="JSON, compressed by zlib.")),
                (
                    "state",
                    games.models.json_text.JsonTextField(help_text="After the last of them."),
                ),
                (
                    "resigned",
                    games.models.json_text.JsonTextField(
                        help_text="The seats that resigned on the way."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="from_frame",
            field=models.BooleanField(default=False, help_text="It has a `lead_up`."),
        ),
        migrations.RunPython(move_earlier_moves, put_them_back),
        migrations.RemoveField(model_name="game", name="earlier_moves"),
        migrations.AddField(
            model_name="game",
            name="unattended",
            field=models.BooleanField(
                default=False,
                help_text="Nobody waits for the server's next move, so other games go first.",
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="checkpoint",
            field=games.models.json_text.JsonTextField(
                blank=True,
                help_text="The snapshot after it. No reader may count on one.",
                null=True,
            ),
        ),
    ]
