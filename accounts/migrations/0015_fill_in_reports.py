from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users, reports = (apps.get_model("accounts", name).objects for name in ("User", "Report"))
    reports.filter(handled=True).update(status="acted")

    def name_of(column: str) -> Coalesce:
        present = users.filter(pk=OuterRef(column), deleting_since=None)
        return Coalesce(Subquery(present.values("name")), Value(""))

    reports.update(user_name=name_of("user"), reporter_name=name_of("reporter"))

    # Those who are suspended already must stop holding up their games too.
    jobs = apps.get_model("accounts", "Job").objects
    for user in users.filter(is_active=False, deleting_since=None):
        jobs.get_or_create(user=user, kind="suspend", defaults={"due_at": timezone.now()})


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_moderation")]

    # PostgreSQL cannot alter a table in the transaction that has changed its rows, so the next
    # migration drops `handled`.
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
