"""New databases that are copies of one migrated by the real command, as migrating takes a while."""

import tempfile
from functools import cache

from tests.system.deployments import Deployment


def copy_to(deployment):
    """Spare an embedded server its own migrating."""
    deployment.data.mkdir(mode=0o700, exist_ok=True)
    (deployment.data / "db.sqlite3").write_bytes(_sqlite_file())
    return deployment


def new_database(postgres):
    return postgres.new_database(template=_template(postgres))


@cache
def _sqlite_file():
    with tempfile.TemporaryDirectory() as folder:
        return (_migrate(folder) / "db.sqlite3").read_bytes()


@cache
def _template(postgres):
    url = postgres.new_database()
    with tempfile.TemporaryDirectory() as folder:
        _migrate(folder, DATABASE_URL=url)
    return url.rpartition("/")[2]


def _migrate(folder, **settings):
    deployment = Deployment(folder, **settings)
    result = deployment.run("manage", "migrate")
    assert result.returncode == 0, result.stderr
    return deployment.data
