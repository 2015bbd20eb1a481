import pytest

from accounts.models import Report
from games.models import Game
from tests.client import refusal
from tests.games.notify.services import Receiver
from tests.games.tables import Table, ok
from tests.moderation.conftest import told
from tests.moderation.staff import Staff


def report(person, about, **where):
    return ok(person.post("/reports", {"user": about.id, "reason": "A threat.", **where}))["id"]


def test_a_report_keeps_the_names_and_the_messages_as_they_were(staff, ada, bob, cy):
    table = Table(bob, ada, cy, name="Bob's den")
    for person, text in (
        (bob, "I know where you live, fag"),
        (cy, "Stop"),
        (bob, "Soon"),
        (ada, "?"),
    ):
        ok(person.post(f"{table.path}/messages", {"text": text}))
    filed = report(ada, bob, game=table.id, message=3)
    ok(bob.put("/me/name", {"name": "Angel"}))
    Game.objects.update(name="")

    page = staff.page("report", filed)
    said = [(it["by"], it["text"], it["reported"]) for it in page.context["said"]]
    assert said[0] == ("Bob", "I know where you live, fag", False)
    assert said[1][0].startswith("Seat ")
    assert said[2:] == [("Bob", "Soon", True), ("The reporter", "?", False)]
    assert "Bob&#x27;s den" in page.text
    assert b"where you live, fag" not in ada.get("/me/export").getvalue()


def test_an_invitation_is_enough_to_report_its_tables_name(dee, bob, cy):
    table = Table(bob, name="Dee smells")
    ok(bob.post(f"{table.path}/invitations", {"username": "dee"}))
    assert Report.objects.get(pk=report(dee, bob, game=table.id)).table_name == "Dee smells"
    stranger = cy.post("/reports", {"user": bob.id, "reason": "?", "game": table.id})
    assert refusal(stranger) == "not_found"


def test_the_reporter_hears_the_outcome_once_and_the_reported_only_of_a_sanction(staff, ada, bob):
    first, second, third = (report(ada, bob) for _ in range(3))
    staff.do("report", first, "dismiss", reason="It is banter.")
    assert told(bob) == []
    staff.do("report", second, "warn")
    staff.do("report", second, "mute")
    assert "already closed" in staff.ask("report", second, "dismiss").text

    own = {it["id"]: it["status"] for it in ok(ada.get("/me/reports"))["results"]}
    assert own == {first: "dismissed", second: "acted", third: "open"}
    assert ok(bob.get("/me/reports"))["results"] == []
    assert ["acted" in text for text in told(ada, "report_closed")] == [False, True]
    queue = staff.get("/admin/accounts/report/").context["cl"].result_list
    assert [str(it.pk) for it in queue] == [third, second, first]
    log = staff.get("/admin/moderation/action/").context["cl"].result_list
    assert [(it.kind, it.staff) for it in log] == [
        (k, staff.user) for k in ("mute", "warn", "dismiss")
    ]


def test_staff_hear_of_a_report_and_the_webhook_gets_none_of_its_text(settings, clock, ada, bob):
    moderator, helper = Staff("mo", "Moderators"), Staff("sue", "Support")
    settings.PUBLIC_URL = "https://cards.example.com"
    with Receiver() as hook:
        settings.WEBHOOK = {"url": hook.url, "secret": hook.SECRET, "events": ["report.created"]}
        first, _ = report(ada, bob), report(bob, ada)
        clock.after(seconds=1)
    url = f"https://cards.example.com/admin/accounts/report/{first}/change/"
    assert {"id": first, "url": url} in [event["data"] for event in hook.events]
    assert len(hook.events) == 2
    assert "threat" not in str(hook.events)
    assert (moderator.user.notices.count(), helper.user.notices.count()) == (1, 0)


@pytest.mark.parametrize("page", ["user/", "user/{user}/change/", "report/", "report/{id}/change/"])
def test_staff_see_users_and_reports_as_text(staff, person, page):
    filed = person().post("/reports", {"user": person("<img src=x>").id, "reason": "<img src=x>"})
    html = staff.get(f"/admin/accounts/{page.format(**filed.json())}").text
    assert "&lt;img src=x&gt;" in html
    assert "<img src=x>" not in html
    assert "shithead" not in html.lower()
