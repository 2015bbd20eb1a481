import pytest

from tests.games.conftest import ada, bob, cy  # noqa: F401 (They are fixtures.)
from tests.leagues.club import Club


@pytest.fixture
def club(person, clock, transactional_db):
    """`club(5, rounds=2)` opens a league of five. The first of them is its organiser."""
    return lambda entrants, **terms: Club(
        clock, *(person(f"P{n}") for n in range(entrants)), **terms
    )
