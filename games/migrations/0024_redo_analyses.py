from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_analyses(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Their chances took the seat for an expert. Their mistakes stay until they are redone."""
    stored: Any = apps.get_model("games", "Analysis").objects.using(schema_editor.connection.alias)
    stored.filter(decisions__isnull=False).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0023_solved_mistakes")]

    operations = [migrations.RunPython(forget_analyses, migrations.RunPython.noop)]
