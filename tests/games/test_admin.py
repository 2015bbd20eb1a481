import re

import pytest

from accounts.models import User
from games.models import Game
from tests.games.tables import Table, ok, position, seat


@pytest.fixture
def staff(client, db):
    client.force_login(User.objects.create_superuser("keeper", "a long password"))
    return client


def test_the_admin_shows_a_game_without_its_secret_cards(staff, ada, bob):
    start = position(seat("3C 4C 5C", "", "QH"), "6C 7C 8C", draw="KH AH")
    table = Table(ada, bob, position=start)
    ok(table.play(ada, "3C"))
    assert table.id in staff.get(f"/admin/games/game/?q={table.id}").text
    page = staff.get(f"/admin/games/game/{table.id}/change/").text
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", page)) == {"3C"}
    assert "&quot;voluntary_pick_up&quot;: true" in page


def test_the_admin_changes_no_game(staff, ada):
    table = Table(ada)
    for page in "add", f"{table.id}/change", f"{table.id}/delete":
        assert staff.post(f"/admin/games/game/{page}/", {"post": "yes"}).status_code == 403
    assert Game.objects.count() == 1
