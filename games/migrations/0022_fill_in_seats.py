from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery


def copy_from_games(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    its_game = apps.get_model("games", "Game").objects.filter(pk=OuterRef("game"))
    over = seats.filter(game__status__in=["finished", "cancelled"])
    over.update(over_at=Subquery(its_game.values("active_at")))
    seats.filter(user__isnull=False, last_read__lt=F("game__last_message")).update(behind=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0021_packed_logs")]
    operations = [migrations.RunPython(copy_from_games, migrations.RunPython.noop)]
