import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def make_the_rest_due(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in "Analysis", "Preferences":
        rows = apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        rows.filter(due_at=None).update(due_at=django.utils.timezone.now())


class Migration(migrations.Migration):
    dependencies = [("games", "0013_describe_options")]

    operations = [
        migrations.RemoveIndex("preferences", "wants_mail"),
        migrations.RenameField("analysis", "held_until", "due_at"),
        migrations.RenameField("preferences", "next_mail_at", "due_at"),
        migrations.RunPython(make_the_rest_due, migrations.RunPython.noop),
        migrations.AlterField(
            "analysis",
            "due_at",
            models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="Until then, a worker is taken to be at it.",
            ),
        ),
        migrations.AlterField(
            "preferences",
            "due_at",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="No digest is sent before this."
            ),
        ),
        migrations.AddField(
            "preferences",
            "attempts",
            models.PositiveIntegerField(default=0, help_text="To send the next digest."),
        ),
        migrations.AddIndex(
            "preferences",
            models.Index(condition=models.Q(turn_mail=True), fields=["due_at"], name="wants_mail"),
        ),
    ]
