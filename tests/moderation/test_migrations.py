import pytest
from django.utils import timezone

from accounts.models import Job, Report
from games.models import Game
from tests.migrating import stored_before

pytestmark = pytest.mark.migrates


def test_old_reports_get_a_status_and_old_suspensions_a_job(transactional_db):
    with stored_before("accounts", "0014") as model:
        rude = model("User").objects.create(name="Rude", is_active=False)
        model("User").objects.create(is_active=False, deleting_since=timezone.now())
        for handled in False, True:
            model("Report").objects.create(user=rude, reason=str(handled), handled=handled)
    reports = set(Report.objects.values_list("reason", "status", "user_name"))
    assert reports == {("False", "open", "Rude"), ("True", "acted", "Rude")}
    assert list(Job.objects.values_list("user", "kind")) == [(rude.pk, "suspend")]


def test_old_table_names_get_their_authors_or_go(transactional_db, ada, bob):
    with stored_before("games", "0025") as model:

        def table(name, **columns):
            terms = {"players": 2, "options": {}, "turn_seconds": 60, "pace_seconds": 0}
            return model("Game").objects.create(name=name, **terms, **columns).pk

        first, orphan = table("Friday", host_id=ada.id), table("Gone")
        rematch = table("Friday", host_id=bob.id, first_game=first)
    found = {game.pk: (game.name, str(game.named_by_id)) for game in Game.objects.all()}
    assert found == {first: ("Friday", ada.id), rematch: ("Friday", ada.id), orphan: ("", "None")}
