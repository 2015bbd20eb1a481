import pytest
from django.core.management import call_command

from games.models import Game
from tests.games.tables import Table, ok


@pytest.mark.parametrize("form", ["json", "xml"])
def test_a_game_comes_back_whole_from_dumpdata(ada, bob, tmp_path, form):
    table, file = Table(ada, bob), tmp_path / f"games.{form}"
    ok(table.move(ada, "ready"))

    def stored():
        return table.view(ada), ok(ada.get(f"{table.path}/moves")), table.row.deck

    before = stored()
    call_command("dumpdata", "games", format=form, output=file, verbosity=0)
    Game.objects.all().delete()
    call_command("loaddata", file, verbosity=0)
    assert stored() == before
