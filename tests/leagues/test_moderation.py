"""What the word filter and the staff's sanctions do to leagues and to bots."""

import pytest

from accounts.models import Report, User
from config.lib.refusals import Refusal
from games.models import Game
from leagues.models import League
from moderation.actions import sanctions, stored_names, tables
from moderation.actions.decisions import Decision
from moderation.models import Word
from tests.accounts.test_bots import bot, owner  # noqa: F401 (They are fixtures.)
from tests.client import refusal
from tests.games.tables import Table, ok

pytestmark = pytest.mark.usefixtures("transactional_db")

SPAM = Decision("Spam.")
RUDE = "Fuck off"


def row(client):
    return User.objects.get(pk=client.id)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("/leagues", {"name": RUDE}, "rude"),
        ("/leagues", {"name": "Admin"}, "reserved"),
        ("/me/bots", {"username": "fuck_off"}, "rude"),
        ("/me/bots", {"username": "admin"}, "reserved"),
        ("/me/bots", {"username": "mine", "name": RUDE}, "rude"),
    ],
)
def test_the_filter_covers_their_names(owner, path, body, code):  # noqa: F811
    assert [error["code"] for error in owner.post(path, body).json()["errors"]] == [code]


def test_only_a_bot_may_be_called_one(owner):  # noqa: F811
    assert refusal(owner.put("/me/name", {"name": "Bot 1"})) == "invalid /name"
    ok(owner.post("/me/bots", {"username": "ada_bot", "name": "Bot 1"}))


def test_a_stored_rude_name_is_taken_off_a_league(club):
    league = club(1)
    League.objects.update(name=RUDE)
    stored_names.check_a_batch()
    assert league.view()["name"] == "League"


def test_a_name_that_staff_clear_from_a_table_does_not_come_back_next_round(club):
    league = club(2).start()
    tables.clear_name(league.tables()[0].id, SPAM)
    league.end_round()
    assert (league.view()["name"], league.view()["round"]) == ("League", 2)
    assert [game.name for game in Game.objects.all()] == ["", ""]


def test_a_leagues_name_also_goes_from_tables_that_were_dealt_since_its_report(club, staff):
    league = club(2)
    Word.objects.create(text="friday")
    stored_names.check_a_batch()
    league.start()
    staff.do("report", Report.objects.get().pk, "clear-league")
    assert (league.view()["name"], Game.objects.get().name) == ("League", "")


def test_a_report_of_a_leagues_name_does_not_stand_for_one_of_its_organisers(club):
    ok(club(1).organiser.put("/me/name", {"name": "Smeg"}))
    for word in "friday", "smeg", "gronk":
        Word.objects.create(text=word)
        stored_names.check_a_batch()
    assert sorted(Report.objects.values_list("table_name", flat=True)) == ["", "Friday club"]


def test_a_muted_user_names_no_league_or_bot_and_their_bot_invites_nobody(owner, bot):  # noqa: F811
    sanctions.mute(row(owner), SPAM)
    for response in (
        owner.post("/leagues", {"name": "Buy now"}),
        owner.post("/me/bots", {"username": "buy_now"}),
        bot.post(f"{Table(bot).path}/invitations", {"username": "ada"}),
    ):
        assert refusal(response) == "muted"


def test_a_suspended_entrant_forfeits_and_stays_out_until_they_join_again(club):
    league = club(3).start()
    culprit = league.people[1]
    sanctions.suspend(row(culprit), SPAM)
    sanctions.lift(row(culprit), SPAM)
    league.end_round()
    assert league.row_of(culprit).items() >= {"active": False, "losses": 1}.items()
    assert culprit not in league.tables()[0].people
    ok(league.join(culprit))
    league.end_round()
    assert culprit in league.tables()[0].people


def test_a_game_that_staff_end_gives_nothing_and_drops_nobody(club):
    league = club(3).start()
    tables.void(league.tables()[0].id, SPAM)
    view = league.view()
    assert (view["round"], view["entrants"], view["tables"][0]["winner"]) == (2, 3, None)
    assert {(it["games"], it["points"]) for it in view["standings"]} == {(0, 0)}


def test_a_bot_goes_with_its_owners_suspension_and_comes_back_with_them(owner, bot, ada, clock):  # noqa: F811
    table = Table(ada, bot)
    sanctions.suspend(row(owner), SPAM, days=2)
    problem = bot.get("/me/invitations").json()
    assert (problem["code"], problem["until"]) == ("suspended", clock.in_(days=2))
    assert table.view()["status"] == "finished"
    with pytest.raises(Refusal, match="owner is suspended"):
        sanctions.lift(row(bot), SPAM)
    sanctions.lift(row(owner), SPAM)
    ok(bot.get("/me/invitations"))
    sanctions.suspend(row(owner), SPAM, days=2)
    clock.passes(days=2)
    ok(bot.get("/me/invitations"))


def test_a_bots_own_longer_suspension_outlasts_its_owners(owner, bot):  # noqa: F811
    sanctions.suspend(row(bot), Decision("It stalls."))
    sanctions.suspend(row(owner), SPAM, days=2)
    sanctions.lift(row(owner), SPAM)
    assert bot.get("/me/invitations").json()["reason"] == "It stalls."
