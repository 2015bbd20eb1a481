import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.json_text


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("lobby", "Lobby"),
                            ("setup", "Setup"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="lobby",
                        max_length=16,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="The number of moves made."),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Rises with every change."),
                ),
                ("players", models.PositiveSmallIntegerField()),
                ("rule_set", models.CharField(max_length=16)),
                (
                    "options",
                    games.models.json_text.JsonTextField(
                        help_text="Every option, so a changed rule set changes no game."
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("turn_seconds", models.PositiveIntegerField()),
                ("pace_seconds", models.FloatField()),
                ("public", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=False)),
                (
                    "quick",
                    models.BooleanField(
                        default=False, help_text="Made by quick match; it has no host."
                    ),
                ),
                ("idempotency_key", models.CharField(blank=True, max_length=255)),
                ("request_hash", models.CharField(blank=True, max_length=64)),
                (
                    "invite_code",
                    models.CharField(blank=True, max_length=16, null=True, unique=True),
                ),
                ("started_early", models.BooleanField(default=False)),
                ("deck", games.models.json_text.JsonTextField(blank=True, null=True)),
                ("salt", models.CharField(blank=True, max_length=32)),
                ("deck_hash", models.CharField(blank=True, max_length=64)),
                ("position", models.JSONField(blank=True, null=True)),
                ("snapshot_data", games.models.json_text.JsonTextField(blank=True, null=True)),
                (
                    "waiting",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="One bit for each seat that the game waits for."
                    ),
                ),
                ("share_key", models.CharField(blank=True, max_length=64)),
                (
                    "imported",
                    models.BooleanField(default=False, help_text="From a record; `host` owns it."),
                ),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "paced_until",
                    models.DateTimeField(
                        blank=True,
                        help_text="No bot's or forced move comes before this.",
                        null=True,
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True, help_text="When the sweep next sends a worker here.", null=True
                    ),
                ),
                (
                    "attempts",
                    models.PositiveIntegerField(
                        default=0, help_text="How often in a row the sweep has done so in vain."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "kicked",
                    models.ManyToManyField(
                        blank=True, related_name="kicked_from", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "decisions",
                    models.JSONField(blank=True, help_text="Null until it is computed.", null=True),
                ),
                (
                    "complete",
                    models.BooleanField(
                        default=True, help_text="No move was left out to bound the work."
                    ),
                ),
                (
                    "sent_at",
                    models.DateTimeField(
                        blank=True, help_text="When a task was last sent.", null=True
                    ),
                ),
                (
                    "held_until",
                    models.DateTimeField(
                        blank=True,
                        help_text="Until then, a worker is taken to be at it.",
                        null=True,
                    ),
                ),
                (
                    "attempts",
                    models.PositiveIntegerField(
                        default=0, help_text="How often a worker has begun."
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analyses",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.game",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("revision", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("source", models.CharField(max_length=16)),
                ("at", models.DateTimeField()),
                ("move", models.JSONField()),
                ("events", games.models.json_text.JsonTextField(help_text="Secrets included.")),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["version"],
            },
        ),
        migrations.CreateModel(
            name="Push",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("your_turn", "Your Turn"),
                            ("deadline_near", "Deadline Near"),
                            ("finished", "Finished"),
                            ("invited", "Invited"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(help_text="The game's, when this was recorded."),
                ),
                ("due_at", models.DateTimeField(db_index=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "done",
                    models.JSONField(
                        default=list, help_text="The devices that a retry leaves out."
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pushes",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rule_set", models.CharField(max_length=16)),
                ("mu", models.FloatField(default=25)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "bot",
                    models.CharField(
                        blank=True, help_text="The level, if a bot sits here.", max_length=16
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True, help_text="The name, if no user gives it.", max_length=64
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "autopilot",
                    models.CharField(
                        choices=[("off", "Off"), ("forced", "Forced"), ("full", "Full")],
                        default="off",
                        max_length=8,
                    ),
                ),
                (
                    "lapses_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When a quick table stops holding this seat.",
                        null=True,
                    ),
                ),
                (
                    "skill_before",
                    models.JSONField(blank=True, help_text="[mu, sigma], if rated.", null=True),
                ),
                ("skill_after", models.JSONField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="game_due"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("finished_at__isnull", True),
                    ("public", True),
                    models.Q(("status", "cancelled"), _negated=True),
                ),
                fields=["-created_at", "-id"],
                name="game_public",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("quick", True), ("status", "lobby")),
                fields=["rule_set", "players", "turn_seconds", "created_at"],
                name="game_quick",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_key", ""), _negated=True),
                fields=("host", "idempotency_key"),
                name="game_idempotency_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="analysis",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="analysis_seat"),
        ),
        migrations.AddIndex(
            model_name="invitation",
            index=models.Index(fields=["user", "-created_at", "-id"], name="invitation_inbox"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="invitation_once"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "version"), name="move_version"),
        ),
        migrations.AddConstraint(
            model_name="push",
            constraint=models.UniqueConstraint(fields=("game", "user", "type"), name="push_once"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("user", "rule_set"), name="rating_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="seat_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("user", "game"), name="seat_user"),
        ),
    ]
