from pathlib import Path

import pytest

from games.bots import loading

# Kept between runs and shared by their processes, as compiling takes a while.
DATA_DIR = Path(__file__).parents[3] / ".pytest_cache" / "data"


@pytest.fixture(scope="session")
def kernel():
    loading.warm_up(DATA_DIR / "kernel")
    assert loading.is_ready()
