import logging
from functools import partial

import pytest

from accounts.models import Report, User
from games import limits
from games.models import Game, Message
from tests.client import Client, refusal, together
from tests.games.tables import Table, every_page, ok

LOGIN = {"username": "lovelace", "password": "analytical engine"}
SECRET = "<b>between us</b>"


def send(table, person, text=None, **body):
    return person.post(f"{table.path}/messages", {"text": text, **body})


def say(table, person, *texts):
    return [ok(send(table, person, text))["number"] for text in texts]


def heard(table, person, query=""):
    return [row["text"] for row in every_page(person, f"{table.path}/messages?{query}")]


def mark(table, person, number):
    assert person.put(f"{table.path}/messages/read", {"number": number}).status_code == 204


def unread(table, person):
    return next(row for row in every_page(person, "/games") if row["id"] == table.id)["unread"]


@pytest.fixture
def table(ada, bob):
    return Table(ada, bob)


def test_the_seated_talk_from_the_lobby_until_after_the_end(ada, bob):
    table = Table(ada)
    first = ok(send(table, ada, "Anyone?"))
    assert first == first | {"number": 1, "user": ada.id, "name": "Ada", "emote": None}
    ok(table.join(bob))
    ok(table.move(bob, "resign"))
    second = ok(send(table, bob, "", emote="good_game"))
    assert second == second | {"number": 2, "text": None, "emote": "good_game", "version": 1}
    assert every_page(bob, f"{table.path}/messages?limit=1") == [first, second]
    assert ok(ada.get(f"{table.path}/messages?after=1"))["results"] == [second]
    assert heard(table, ada, f"after={10**30}") == []


def test_a_message_changes_nothing_of_a_summary_but_unread(table, ada, bob):
    [before], view = every_page(bob, "/games"), table.view(bob)
    say(table, ada, "Hello")
    assert (every_page(bob, "/games"), table.view(bob)) == ([before | {"unread": 1}], view)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  one\r\ntwo \n", "one\ntwo"),
        ("\U0001f600" * 500, "\U0001f600" * 500),
        ("<img src=x> '; -- %s {0}", "<img src=x> '; -- %s {0}"),
        ("You are the Shithead!", "You are the s***head!"),
    ],
    ids=range(4),
)
def test_text_comes_back_as_typed(table, ada, bob, typed, shown):
    assert [ok(send(table, ada, typed))["text"]] == heard(table, bob) == [shown]


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        *[({"text": bad}, "/text") for bad in (None, " ", "x" * 501, 5, "a\0", "a\x1b", "\u2065")],
        ({"emote": "shrug"}, "/emote"),
        ({"text": "Hi", "emote": "hello"}, "/emote"),
    ],
    ids=range(9),
)
def test_a_bad_message_names_the_field_and_is_not_stored(table, ada, body, pointer):
    assert refusal(send(table, ada, **body)) == f"invalid {pointer}"
    assert say(table, ada, "Hi") == [1]


def test_strangers_have_only_the_emotes_that_meta_lists(ada, bob):
    emotes = ok(ada.get("/meta"))["emotes"]
    for table in Table(ada, bob, public=True), Table.quick(ada, bob):
        assert refusal(send(table, ada, "Hello")) == "invalid /text"
        assert [ok(send(table, ada, emote=emote))["emote"] for emote in emotes] == emotes
        assert unread(table, bob) == len(emotes) > 0


def test_a_cancelled_table_can_only_be_read(ada, bob):
    table = Table(ada, bob, players=3)
    say(table, ada, "I must go")
    ada.post(f"{table.path}/leave")
    assert refusal(send(table, bob, "Wait")) == "cancelled"
    assert heard(table, bob) == ["I must go"]


def test_unread_counts_the_others_messages_past_a_mark_that_never_goes_back(table, ada, bob):
    say(table, ada, "one", "two", "three")
    say(table, bob, "Answering is not reading")
    assert (unread(table, ada), unread(table, bob)) == (1, 3)
    mark(table, bob, 2)
    mark(table, bob, 1)
    assert unread(table, bob) == 1
    mark(table, bob, 10**12)
    say(table, ada, "four")
    assert unread(table, bob) == 1


def test_the_mark_survives_the_deal(ada, bob, cy):
    table = Table(ada, bob, players=3)
    mark(table, bob, *say(table, ada, "Read"))
    ok(table.join(cy))
    assert (unread(table, bob), unread(table, cy)) == (0, 1)


@pytest.mark.parametrize("games", [1, 4])
def test_a_page_counts_unread_in_one_query(ada, bob, games, django_assert_num_queries):
    for _ in range(games):
        say(Table(ada, bob), ada, "Hi")
    with django_assert_num_queries(4):
        assert [row["unread"] for row in ok(bob.get("/games"))["results"]] == [1] * games


def test_a_retry_sends_once_even_at_the_limit(table, ada, bob, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGES", 1)

    def keyed(person, text):
        return person.post(f"{table.path}/messages", {"text": text}, headers=key)

    key = {"Idempotency-Key": "k"}
    assert ok(keyed(ada, "Hi")) == ok(keyed(ada, "Hi"))
    assert refusal(keyed(ada, "Ho")) == "key_reused"
    assert refusal(send(table, ada, "More")) == "forbidden"
    ok(keyed(bob, "Mine"))  # Keys and the limit are each person's own.
    assert heard(table, ada) == ["Hi", "Mine"]


def test_sending_has_a_rate_that_leaves_reading_alone(table, ada, rates):
    rates(messages=2)
    say(table, ada, "one", "two")
    assert refusal(send(table, ada, emote="wow")) == "rate_limited"
    assert heard(table, ada) == ["one", "two"]


@pytest.mark.usefixtures("transactional_db")
def test_messages_at_the_same_moment_get_a_number_each_and_a_double_tap_only_one(table, ada, bob):
    path, key = f"{table.path}/messages", {"Idempotency-Key": "k"}
    taps = [partial(ada.post, path, {"text": "Hi"}, headers=key)] * 3
    answers = together(*taps, *[partial(send, table, bob, "Ho")] * 3)
    assert {ok(answer)["number"] for answer in answers} == {1, 2, 3, 4}
    assert sorted(heard(table, ada)) == ["Hi", "Ho", "Ho", "Ho"]


def test_a_block_hides_messages_from_the_blocker_and_tells_nobody(table, ada, bob):
    say(table, bob, "before")
    ada.put(f"/me/blocks/{bob.id}")
    say(table, bob, "after")
    say(table, ada, "hers")
    assert (heard(table, ada), unread(table, ada)) == (["hers"], 0)
    assert heard(table, bob) == ["before", "after", "hers"]
    ada.delete(f"/me/blocks/{bob.id}")
    assert unread(table, ada) == 2


def test_a_suspended_users_messages_are_hidden(table, ada, bob):
    say(table, bob, "Spam")
    User.objects.filter(pk=bob.id).update(is_active=False)
    assert (heard(table, ada), unread(table, ada)) == ([], 0)


@pytest.mark.usefixtures("transactional_db")
def test_messages_follow_a_guest_and_go_with_the_account(table, anonymous, ada, bob):
    ok(anonymous.post("/auth/register", LOGIN))
    mark(table, ada, *say(table, bob, "Read"))
    say(table, ada, "Mine")
    account = Client.signed_in(ada.post("/auth/login", LOGIN))
    assert [row["user"] for row in every_page(bob, f"{table.path}/messages")][1] == account.id
    assert (unread(table, account), unread(table, bob)) == (0, 1)
    assert account.delete("/me", {"password": LOGIN["password"]}).status_code == 204
    assert (Message.objects.get().text, unread(table, bob)) == ("Read", 0)
    assert say(table, bob, "A number is never used again") == [3]


def report(person, about, table=None, message=None):
    body = {"user": about.id, "reason": "Rude.", "game": table and table.id, "message": message}
    return person.post("/reports", body)


@pytest.mark.usefixtures("transactional_db")
def test_staff_see_a_reported_message_as_text_after_a_kick_a_block_and_a_deletion(staff, ada, bob):
    table = Table(ada, bob, players=3)
    say(table, ada, SECRET, "Not reported")
    ok(ada.post(f"{table.path}/kick", {"user": bob.id}))
    bob.put(f"/me/blocks/{ada.id}")
    filed = ok(report(bob, ada, table, 1))
    assert ada.delete("/me").status_code == 204
    for page in "", f"{filed['id']}/change/":
        html = staff.get(f"/admin/accounts/report/{page}").content.decode()
        assert "&lt;b&gt;between us&lt;/b&gt;" in html
        assert ("Not reported" in html) == bool(page), (
            "only its own page has the messages around it"
        )


def test_a_report_takes_only_that_users_message_at_the_reporters_table(ada, bob, cy):
    table, private = Table(ada, bob, public=True), Table(ada, bob)
    ok(send(table, ada, emote="laugh"))
    assert refusal(report(bob, ada, None, 1)) == "invalid /game"
    assert refusal(report(bob, ada, table, 10**12)) == "not_found"
    assert refusal(report(bob, cy, table, 1)) == "not_found"
    assert refusal(report(cy, ada, table, 1)) == "forbidden"
    assert refusal(report(cy, ada, private)) == "not_found"
    ok(report(cy, ada, table))
    ok(report(bob, ada, table, 1))
    assert sorted(Report.objects.values_list("message", flat=True)) == ["", "[laugh]"]


def test_no_spectator_link_record_export_or_log_holds_a_message(anonymous, ada, bob, cy, caplog):
    caplog.set_level(logging.INFO)
    table = Table(ada, bob).begin()
    say(table, ada, SECRET)
    ok(table.move(bob, "resign"))
    key = ok(ada.post(f"{table.path}/share"))["key"]
    Game.objects.update(public=True)

    def holds_it(person, path):
        response = person.get(path)
        assert response.status_code == 200, path
        return b"between us" in response.getvalue()

    for part in "", "/moves", "/replay", "/frames", "/export":
        path = f"{table.path}{part}?reveal=true&version=1"
        assert not any(holds_it(person, path) for person in (ada, cy))
        if part != "/moves":
            assert not holds_it(anonymous, f"{path}&key={key}")
    assert not holds_it(cy, f"{table.path}/stream")
    assert refusal(cy.get(f"{table.path}/messages?key={key}")) == "forbidden"
    assert refusal(anonymous.get(f"{table.path}/messages?key={key}")) == "not_authenticated"
    assert holds_it(bob, f"{table.path}/messages")
    assert "between us" not in caplog.text
