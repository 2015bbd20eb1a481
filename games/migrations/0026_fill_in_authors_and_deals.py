from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Q, Subquery
from django.utils import timezone


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("games", "Game").objects
    # A rematch copied its name from the game that began the series.
    named = games.exclude(name="")
    named.filter(first_game=None).update(named_by=F("host"))
    first = games.filter(pk=OuterRef("first_game"))
    named.exclude(first_game=None).update(named_by=Subquery(first.values("host")))
    named.filter(named_by=None).update(name="", revision=F("revision") + 1)  # Its author is gone.

    # The time of the deal was not kept, and only the last 90 days are charted.
    recent = Q(finished_at__gte=timezone.now() - timedelta(days=90), imported=False)
    games.filter(recent | Q(status__in=["setup", "playing"])).update(dealt_at=F("created_at"))


class Migration(migrations.Migration):
    dependencies = [("games", "0025_moderation")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
