import pytest
from click.testing import CliRunner

from accounts import signals
from accounts.models import Report, User
from config.cli import main
from games.models import Game, Seat
from games.queries import verify
from moderation.models import Action
from tests.client import Client, refusal
from tests.games.tables import Table, ok
from tests.moderation.conftest import LOGIN, told

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_a_warning_gives_its_reason(staff, ada):
    staff.do("user", ada.id, "warn", reason="No stalling.")
    assert told(ada) == ["This is a warning from staff. Reason: No stalling."]
    assert "reason" in staff.ask("user", ada.id, "warn", reason=" ").context["form"].errors


def test_a_muted_user_plays_on_but_writes_nothing_until_the_time_is_up(staff, clock, ada, bob, dee):
    table = Table(ada, bob, players=3)
    staff.do("user", ada.id, "mute", reason="Spam.", days=2)

    def write():
        return [
            ada.post(f"{table.path}/messages", {"text": "Buy"}),
            ada.post("/games", {"name": "Buy"}),
            ada.post("/games", {"bots": ["easy"], "bot_names": ["Buy"]}),
            ada.post(f"{table.path}/invitations", {"username": "dee"}),
        ]

    problems = {(it["code"], it["reason"], it["until"]) for it in (one.json() for one in write())}
    assert problems == {("muted", "Spam.", clock.in_(days=2))}
    ok(ada.post(f"{table.path}/messages", {"emote": "laugh"}))
    clock.passes(days=2)
    assert [answer.status_code for answer in write()] == [201] * 4


def test_logging_in_is_no_way_out_of_a_mute(staff, ada, dee):
    staff.do("user", ada.id, "mute")
    account = Client.signed_in(ada.post("/auth/login", LOGIN))
    assert refusal(account.post("/games", {"name": "Buy"})) == "muted"
    assert str(Action.objects.get().user_id) == dee.id
    staff.do("user", dee.id, "unmute")
    ok(account.post("/games", {"name": "Buy"}))


def test_a_locked_name_stays_until_it_is_unlocked(job_step, staff, ada):
    renames = job_step("rename")
    staff.do("user", ada.id, "rename", reason="Not yours.", name="Polite", lock="on")
    assert [(it["user"].name, it["in_transaction"]) for it in renames] == [("Polite", False)]
    assert "Not yours." in ada.put("/me/name", {"name": "Ada"}).json()["detail"]
    assert refusal(ada.post("/auth/register", LOGIN | {"name": "Ada"})) == "forbidden"
    assert ok(ada.post("/auth/register", LOGIN))["user"]["name"] == "Polite"
    staff.do("user", ada.id, "unlock")
    ok(ada.put("/me/name", {"name": "Ada"}))


def test_a_suspended_user_is_told_why_and_keeps_only_their_rights(staff, clock, anonymous, dee):
    closed = []

    def note(device_ids, **kwargs):
        closed.extend(device_ids)

    signals.devices_revoked.connect(note)
    staff.do("user", dee.id, "suspend", reason="Threats.", days=7)
    assert len(closed) == 1
    for answer in dee.get("/games"), dee.get("/me/stream"), anonymous.post("/auth/login", LOGIN):
        problem = answer.json()
        assert (problem["code"], problem["reason"]) == ("suspended", "Threats.")
        assert problem["until"] == clock.in_(days=7)
    assert (
        refusal(anonymous.post("/auth/login", LOGIN | {"password": "wrong"})) == "bad_credentials"
    )
    ok(dee.get("/me"))
    assert b"Threats." in dee.get("/me/export").getvalue()

    clock.passes(days=7)
    ok(dee.get("/games"))
    staff.do("user", dee.id, "suspend")
    assert dee.get("/games").json()["until"] is None
    assert dee.delete("/me", {"password": LOGIN["password"]}).status_code == 204
    assert not User.objects.filter(pk=dee.id).exists()
    assert Action.objects.filter(kind="suspend", user=None).count() == 2


def test_a_suspension_resigns_every_game_and_gains_no_rating(staff, ada, bob, cy):
    duel, three = Table(ada, bob, rated=True).begin(), Table(ada, bob, cy, rated=True).begin()
    ok(three.move(cy, "resign"))  # So Ada's resignation leaves her ahead of someone.
    Seat.objects.get(game=three.id, user=cy.id).user.ratings.create(rule_set="classic", mu=28)
    staff.do("user", ada.id, "suspend")
    for table in duel, three:
        view = table.view(bob)
        [seat] = [seat for seat in view["seats"] if seat["user"] == ada.id]
        assert (view["status"], view["void"], seat["out_by"]) == ("finished", False, "resigned")
        assert seat["rating_after"] <= seat["rating_before"]
        assert verify.faults_of(table.row) == []


def test_an_opponent_who_gives_up_before_the_job_comes_gives_them_nothing(ada, bob):
    table = Table(ada, bob, rated=True).begin()
    User.objects.filter(pk=ada.id).update(is_active=False)
    seats = ok(table.move(bob, "resign"))["seats"]
    [seat] = [seat for seat in seats if seat["user"] == ada.id]
    assert (seat["place"], seat["rating_after"]) == (1, seat["rating_before"])


@pytest.mark.parametrize("how", ["cleared", "suspended", "deleted"])
def test_a_tables_name_goes_from_its_rematch_too(staff, ada, bob, cy, how):
    table, other = Table(ada, bob, cy, name="Bob smells"), Table(cy, name="Bob smells")
    for person in ada, cy:
        ok(table.move(person, "resign"))
    assert ok(bob.post(f"{table.path}/rematch"))["name"] == "Bob smells"
    match how:
        case "cleared":
            staff.do("game", table.id, "clear-name", reason="Unkind.")
            assert told(ada) == ["Staff have removed the name of your table. Reason: Unkind."]
        case "suspended":
            staff.do("user", ada.id, "suspend")
        case "deleted":
            ada.delete("/me")
    assert [str(game.pk) for game in Game.objects.exclude(name="")] == [other.id]


def test_the_command_does_what_the_admin_does(monkeypatch, ada, dee):
    monkeypatch.setattr("config.lib.startup.set_up_database", lambda: None)

    def run(*words):
        result = CliRunner().invoke(main, ["suspend", *words])
        return result.exit_code, result.output.strip().splitlines()[-1]

    table = Table(ada, dee).begin()
    assert run("dee") == (2, "Error: Give a --reason. The user is shown it.")
    assert run("nobody", "--lift") == (1, "Error: No user has the id or username 'nobody'.")
    assert run("dee", "--lift") == (1, "Error: That user is not suspended.")
    assert "Give 1 to 3650 days" in run("dee", "--reason=Spam.", "--days=0")[1]
    assert run("DEE", "--reason=Spam.") == (0, f"{dee.id} is suspended for good.")
    assert (dee.get("/games").json()["reason"], table.view()["status"]) == ("Spam.", "finished")
    assert run(dee.id, "--lift")[0] == 0
    ok(dee.get("/games"))


@pytest.mark.parametrize("how", ["cleared", "suspended"])
def test_the_names_of_a_tables_bots_go_as_its_own_name_would(staff, ada, bob, how):
    table = Table(ada, bob, bots=["easy"], bot_names=["Bob smells"])
    if how == "cleared":
        staff.do("game", table.id, "clear-name")
    else:
        staff.do("user", ada.id, "suspend")
    assert [seat["name"] for seat in table.view(bob)["seats"] if seat["bot"]] == ["Bot 1"]


def test_the_name_of_a_league_that_has_no_game_is_cleared_from_its_report(staff, ada):
    league = ok(ada.post("/leagues", {"name": "Bob smells"}))
    filed = Report.objects.create(user_id=ada.id, reason="Rude.", table_name="Bob smells")
    staff.do("report", filed.pk, "clear-league", reason="Unkind.")
    assert ok(ada.get(f"/leagues/{league['id']}"))["name"] == "League"
    assert told(ada) == ["Staff have removed the name of your league. Reason: Unkind."]


def test_a_report_whose_user_is_deleted_offers_no_league_to_clear(staff):
    filed = Report.objects.create(reason="Rude.", table_name="Bob smells")
    assert staff.ask("report", filed.pk, "clear-league").status_code == 404
