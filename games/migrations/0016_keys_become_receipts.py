import hashlib
from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

KEY_LIFE = timedelta(days=30)


def write_receipts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The bodies were not kept, so these receipts have no fingerprint."""
    database, model = schema_editor.connection.alias, apps.get_model("accounts", "Receipt")
    games, messages = (
        apps.get_model("games", name).objects.using(database).exclude(idempotency_key="")
        for name in ("Game", "Message")
    )
    since = timezone.now() - KEY_LIFE
    recent_games = games.filter(created_at__gt=since).only("host", "idempotency_key", "created_at")
    calls = [
        (f"{it.host_id} POST /api/v1/games {it.idempotency_key}", it.pk, it.created_at)
        for it in recent_games.iterator()
    ] + [
        (
            f"{it.user_id} POST /api/v1/games/{it.game_id}/messages {it.idempotency_key}",
            it.number,
            it.at,
        )
        for it in messages.filter(at__gt=since).iterator()
    ]
    receipts = [
        model(id=hashlib.sha256(call.encode()).hexdigest(), subject=made, expires_at=at + KEY_LIFE)
        for call, made, at in calls
    ]
    model.objects.using(database).bulk_create(receipts, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_errands_and_receipts"),
        ("games", "0015_lead_ups_and_checkpoints"),
    ]

    operations = [
        migrations.RunPython(write_receipts, migrations.RunPython.noop),
        migrations.RemoveConstraint("game", "game_idempotency_key"),
        migrations.RemoveField("game", "idempotency_key"),
        migrations.RemoveField("game", "request_hash"),
        migrations.RemoveField("message", "idempotency_key"),
    ]
