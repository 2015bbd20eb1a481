import pytest

from tests.system import migrated
from tests.system.deployments import CHECKOUT, Deployment
from tests.system.process import missing, program


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("server")) as deployment:
        yield migrated.copy_to(deployment).start()


@pytest.fixture(scope="module")
def node_modules():
    program("npx")
    if not (CHECKOUT / "clients/js/generated").exists():
        missing("TypeScript (npm ci && npm run check)")
    return CHECKOUT / "node_modules"
