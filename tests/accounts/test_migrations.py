from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import signals
from accounts.models import Job


def test_a_merge_from_before_there_were_jobs_is_resumed(listen, workers):
    merges, executor = listen(signals.guest_merging), MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        before = executor.migrate([("accounts", "0001_initial")])
        users = before.apps.get_model("accounts", "User").objects
        guest = users.create(merged_into=users.create(username="ada"))
    finally:
        MigrationExecutor(connection).migrate(latest)
    workers.after(seconds=1)
    assert [merge["user"].id for merge in merges] == [guest.id]
    assert not Job.objects.exists()
