from contextlib import contextmanager

from django.db import connection
from django.db.migrations.executor import MigrationExecutor


@contextmanager
def stored_before(app, number):
    """Gives a function from a name to the model as it was. The test needs `transactional_db`."""
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    migration = executor.loader.get_migration_by_prefix(app, number)
    try:
        before = executor.migrate([key for key in migration.dependencies if key[0] == app])
        yield lambda name: before.apps.get_model(app, name)
    finally:
        MigrationExecutor(connection).migrate(latest)
