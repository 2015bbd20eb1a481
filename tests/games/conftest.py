import pytest


@pytest.fixture
def ada(person):
    return person("Ada")


@pytest.fixture
def bob(person):
    return person("Bob")


@pytest.fixture
def cy(person):
    return person("Cy")
