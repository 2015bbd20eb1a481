from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F
from django.db.models.functions import Coalesce, Lower
from django.utils import timezone

from accounts.names import name_for
from config.lib.mail import mailbox_of

UNDOABLE_FOR = timedelta(days=7)
SPELLED_DIFFERENTLY_IN_2003 = set("ßς\u200c\u200d")


def fill_in_users(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.update(
        mailbox=Lower("email"),
        email_since=F("created_at"),
        password_since=Coalesce("password_changed_at", "created_at"),
    )
    for user in users.filter(email__regex="[^ -~]").iterator():
        user.mailbox = mailbox_of(user.email)
        if SPELLED_DIFFERENTLY_IN_2003 & set(user.email.lower()):
            user.email_confirmed = False  # The key went to another domain.
        user.save(update_fields=["mailbox", "email_confirmed"])


def hide_private_usernames(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    for user in users.filter(username__regex="[@0-9]").iterator():
        username = user.username or ""
        if user.name.lower() == username[:40] != (name := name_for(username)):
            users.filter(pk=user.pk).update(name=name)


def mail_undo_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An address that could still reset its account gets a key that lasts as long."""
    changes, formers, mails, users = (
        apps.get_model("accounts", name).objects.using(schema_editor.connection.alias)
        for name in ("AddressChange", "FormerAddress", "Mail", "User")
    )
    for change in changes.filter(settles_at__gt=timezone.now()).select_related("user"):
        users.filter(pk=change.pk).update(email_since=change.settles_at - UNDOABLE_FOR)
        if change.settled:
            both = {
                "user_id": change.pk,
                "address": change.settled,
                "expires_at": change.settles_at,
            }
            formers.create(since=change.user.created_at, replaced_at=change.began_at, **both)
            mails.create(kind="undo", **both)


def finish_deletions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The first release closed accounts without a job to erase them."""
    jobs, revocations, users = (
        apps.get_model("accounts", name).objects.using(schema_editor.connection.alias)
        for name in ("Job", "Revocation", "User")
    )
    for user in users.filter(deleting_since__isnull=False).exclude(jobs__kind="delete"):
        jobs.create(user=user, kind="delete", due_at=timezone.now())
    revocations.update(expires_at=F("created_at") + timedelta(days=30))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_errands_and_receipts")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (fill_in_users, hide_private_usernames, mail_undo_keys, finish_deletions)
    ]
