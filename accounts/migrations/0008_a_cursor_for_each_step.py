import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_provisional_passwords"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="job",
            name="after",
        ),
        migrations.AddField(
            model_name="job",
            name="cursors",
            field=models.JSONField(
                help_text="Where each unfinished step stopped. Null before the first batch.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="revocation",
            name="attempts",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="revocation",
            name="due_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
    ]
