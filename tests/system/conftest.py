import shutil
import subprocess

import pytest

from tests.system import migrated
from tests.system.compose import compose
from tests.system.deployments import CHECKOUT, Deployment
from tests.system.kernel import load as load_kernel
from tests.system.process import clean_environment
from tests.system.services import UNSYNCED, Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres(*UNSYNCED) as server:
        yield server


@pytest.fixture(scope="session")
def kernel(numba):
    load_kernel()


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def embedded(request, tmp_path):
    """Not yet started, as are `production` and `deployment`."""
    with Deployment(tmp_path) as deployment:
        if not request.node.get_closest_marker("first_start"):
            migrated.copy_to(deployment)
        yield deployment
        show_output(deployment)


@pytest.fixture
def production(request, tmp_path, postgres, redis):
    first_start = request.node.get_closest_marker("first_start")
    database = postgres.new_database() if first_start else migrated.new_database(postgres)
    with Deployment(tmp_path, DATABASE_URL=database, REDIS_URL=redis.url) as deployment:
        yield deployment
        show_output(deployment)


@pytest.fixture(params=["embedded", "production"])
def deployment(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def configure(tmp_path):
    """`configure(text)` asks Compose what it would run with that text in `.env`."""
    for file in CHECKOUT.glob("docker-compose*"):
        shutil.copy(file, tmp_path)

    def run(text, **shell):
        (tmp_path / ".env").write_text(text)
        command = [*compose(), "config", "--format", "json"]
        env = clean_environment(**shell)
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def show_output(deployment):
    for process in deployment.processes:
        print(f"--- {' '.join(process.command)}\n{process.output}")
