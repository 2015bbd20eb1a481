import uuid

import django.db.models.deletion
import django.db.models.functions.text
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def resume_merges(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nothing says which of the earlier merges were cut off, so each gets a job."""
    alias, now = schema_editor.connection.alias, timezone.now()
    job = apps.get_model("accounts", "Job")
    guests = apps.get_model("accounts", "User").objects.using(alias)
    merged = guests.filter(merged_into__isnull=False, deleting_since=None)
    job.objects.using(alias).bulk_create(
        [job(user_id=id, kind="merge", due_at=now) for id in merged.values_list("id", flat=True)],
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="gave_password_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="password_changed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="AddressChange",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="address_change",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "settled",
                    models.EmailField(
                        blank=True, help_text="The address to go back to.", max_length=254
                    ),
                ),
                (
                    "device_id",
                    models.UUIDField(help_text="The device that made the latest change."),
                ),
                ("began_at", models.DateTimeField(help_text="When `settled` was first replaced.")),
                (
                    "resets_from",
                    models.DateTimeField(
                        help_text="Until then, the new address gets no reset mail."
                    ),
                ),
                ("settles_at", models.DateTimeField(db_index=True)),
                (
                    "tell_at",
                    models.DateTimeField(
                        db_index=True,
                        help_text="When `settled` is next due a notice. Null once told.",
                        null=True,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        django.db.models.functions.text.Lower("settled"),
                        name="address_change_settled",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("merge", "Merge"),
                            ("delete", "Delete"),
                            ("rename", "Rename"),
                            ("shut_out", "Shut Out"),
                            ("block", "Block"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "ticket",
                    models.UUIDField(
                        default=uuid.uuid4,
                        help_text="New for each batch, so that a late task does nothing.",
                        unique=True,
                    ),
                ),
                ("after", models.UUIDField(help_text="Where the last batch stopped.", null=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, help_text="When the sweep next sends a worker."
                    ),
                ),
                (
                    "attempts",
                    models.PositiveIntegerField(
                        default=0, help_text="How often in a row the sweep has done so in vain."
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "kind"), name="one_job_of_a_kind")
                ],
            },
        ),
        migrations.RunPython(resume_merges, migrations.RunPython.noop),
    ]
