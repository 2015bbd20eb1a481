import pytest

from tests.system.deployments import Deployment


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("server")) as deployment:
        yield deployment.start()
