import pytest

from tests.games.tables import Table, ok, position, seat


@pytest.fixture
def running(ada, bob):
    """Ada has played a five and drawn the ace of spades; Bob is to move."""
    start = position(
        seat("5H 6C KD", "QS", "2C"), seat("9S 9D 4C", "JH", "3D"), pile="3C", draw="AS 7D"
    )
    table = Table(ada, bob, position=start)
    ok(table.play(ada, "5H"))
    return table


@pytest.fixture
def finished(running, bob):
    """Bob then played a nine, and resigned."""
    ok(running.play(bob, "9S"))
    ok(running.move(bob, "resign"))
    return running
