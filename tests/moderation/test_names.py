"""The filter at the API, staff's own words, and the names that were stored before."""

import pytest

from accounts.models import Report, User
from games.models import Game
from moderation.actions import stored_names
from moderation.models import Action
from tests.games.tables import Table, every_page, ok
from tests.moderation.conftest import LOGIN, told


def code_of(response):
    return response.json()["errors"][0]["code"] if response.status_code == 400 else None


def add_word(staff, text, kind, **more):
    return staff.post("/admin/moderation/word/add/", {"text": text, "kind": kind, **more})


@pytest.mark.parametrize(
    ("name", "code"), [("b1tch", "rude"), ("admin", "reserved"), ("Dick", None)]
)
def test_every_name_that_others_see_is_filtered(anonymous, ada, name, code):
    answers = [
        anonymous.post("/auth/guest", {"name": name}),
        anonymous.post("/auth/register", LOGIN | {"name": name}),
        anonymous.post("/auth/register", LOGIN | {"username": name}),
        ada.put("/me/name", {"name": name}),
        ada.post("/games", {"name": name}),
        ada.post("/games", {"bots": ["easy"], "bot_names": [name]}),
    ]
    assert [code_of(answer) for answer in answers] == [code] * 6


def test_a_word_from_staff_holds_at_once(staff, ada):
    def try_names():
        return [code_of(ada.put("/me/name", {"name": it})) for it in ("Sm3g", "smegma", "Ned Cock")]

    assert try_names() == [None, None, "rude"]
    add_word(staff, "Smeg", "rude")
    add_word(staff, "ned cock", "allowed")
    assert try_names() == ["rude", None, None]
    assert code_of(ada.put("/me/name", {"name": "Ned Cock fucks"})) == "rude"


@pytest.mark.parametrize(("text", "kind"), [("...", "rude"), ("b4d", "rude"), ("a b", "slurs")])
def test_a_word_that_could_not_work_is_refused(staff, text, kind):
    assert "text" in add_word(staff, text, kind).context["adminform"].form.errors


def test_a_message_loses_its_slurs_and_keeps_its_links(staff, ada, bob, client):
    add_word(staff, "gronk", "slurs")
    table, link = Table(ada, bob), "https://shithead.example.com/join/ABC"
    ok(ada.post(f"{table.path}/messages", {"text": "You gronk, you shithead"}))
    assert every_page(bob, f"{table.path}/messages")[0]["text"] == "You g****, you s***head"
    # The tests' own client would object to the game's name in the answer.
    bearer = {"Authorization": f"Bearer {ada.token}"}
    sent = client.post(
        f"/api/v1{table.path}/messages", {"text": link}, "application/json", headers=bearer
    )
    assert sent.json()["text"] == link


def test_stored_names_are_replaced_or_reported_once(staff, person, monkeypatch):
    monkeypatch.setattr(stored_names, "BATCH", 2)

    def check():
        for _ in range(5):
            stored_names.check_a_batch()

    rude, posing, host, smeg = (person(name) for name in ("A", "B", "Host", "Smeg"))
    table = Table(host, name="Friday")
    User.objects.filter(pk=rude.id).update(name="Fuckface")
    User.objects.filter(pk=posing.id).update(name="Palace Support")
    Game.objects.update(name="C u n t s")
    check()
    name = ok(rude.get("/me"))["name"]
    assert name != "Fuckface"
    assert told(rude)[0].startswith(f"Staff have changed your name to {name}. You can choose")
    assert table.view()["name"] is None
    assert {it.former_name for it in Action.objects.all()} == {"Fuckface", "C u n t s"}

    add_word(staff, "smeg", "rude")
    check()
    assert sorted(Report.objects.values_list("user_name", flat=True)) == ["Palace Support", "Smeg"]
    assert ok(smeg.get("/me"))["name"] == "Smeg"


def test_a_finished_check_costs_two_queries(ada, django_assert_num_queries):
    stored_names.check_a_batch()
    with django_assert_num_queries(2):
        stored_names.check_a_batch()
