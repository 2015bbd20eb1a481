from typing import Any

from django.db import migrations


def point_at_accounts(apps: Any, schema_editor: Any) -> None:
    """A block or a report that named a guest who had already logged in reached nobody."""
    database = schema_editor.connection.alias
    blocks = apps.get_model("accounts", "Block").objects.using(database)
    reports = apps.get_model("accounts", "Report").objects.using(database)
    astray = blocks.filter(blocked__merged_into__isnull=False)
    for pk, blocker, account in astray.values_list("pk", "blocker", "blocked__merged_into"):
        if blocker == account or blocks.filter(blocker=blocker, blocked=account).exists():
            blocks.filter(pk=pk).delete()
        else:
            blocks.filter(pk=pk).update(blocked=account)
    astray = reports.filter(user__merged_into__isnull=False)
    for pk, account in astray.values_list("pk", "user__merged_into"):
        reports.filter(pk=pk).update(user=account)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_drop_provisional_addresses")]

    operations = [migrations.RunPython(point_at_accounts, migrations.RunPython.noop)]
