from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def stop_clocks_until_a_web_process_starts(apps: Any, schema_editor: Any) -> None:
    """The latest move is the last sign of the old web process.

    A new database has none and stays empty, so that `import-sqlite` can fill it.
    """
    latest = apps.get_model("games", "Game").objects.aggregate(at=models.Max("active_at"))["at"]
    if latest:
        apps.get_model("games", "Presence").objects.create(pk=1, seen_at=latest)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["began_at"],
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="analysis",
            name="requested_by",
            field=models.ForeignKey(
                blank=True,
                help_text="Whose turn in the queue it takes.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="resumed_at",
            field=models.DateTimeField(
                blank=True,
                help_text="The end of the last outage that the clock allows for.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("rematch__isnull", False)),
                fields=["rematch"],
                name="game_rematch",
            ),
        ),
        migrations.RunPython(stop_clocks_until_a_web_process_starts, migrations.RunPython.noop),
    ]
