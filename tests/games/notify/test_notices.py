import pytest

from games.models import Notice, NoticeType
from games.notify import notices
from games.tasks.notify import tidy_notifications
from tests.games.notify.conftest import reachable
from tests.games.tables import Table, ok, position

HANDS = position("3C 3H 3S 4C 5C 6C 7C 8C 9C JC", "3D 4D 5D 6D 7D 8D 9D JD QD KD AD")


def listed(user):
    return [(it["type"], it["game"]) for it in ok(user.get("/me/notices"))["results"]]


def unread(user):
    return ok(user.post("/me/sync", {}))["counts"]["notices"]


def stay_away(clock, table, absent, present):
    while not listed(absent):
        if present and (view := table.view(present))["my_turn"]:
            ok(table.post(present, view["legal_moves"][-1]))
        else:
            table.time_out(clock)


@pytest.mark.parametrize(("absence", "type"), [("stand_in", "stand_in"), ("resign", "timed_out")])
def test_an_absent_player_is_told_what_became_of_their_seat(clock, after, ada, bob, absence, type):
    table = Table(ada, bob, on_absence=absence, position=HANDS)
    stay_away(clock, table, ada, bob)
    assert (listed(ada), listed(bob)) == ([(type, table.id)], [])
    assert ("ada", "notice") in after(0)
    assert [seat["stand_in"] for seat in table.view(bob)["seats"]] == [type == "stand_in", False]
    assert ok(bob.get("/games"))["results"][0]["seats"][0]["stand_in"] == (type == "stand_in")


def test_everyone_is_told_that_an_abandoned_game_does_not_count(clock, ada, bob):
    stay_away(clock, Table(ada, bob, position=HANDS), ada, None)
    for user in ada, bob:
        [notice] = ok(user.get("/me/notices"))["results"]
        assert "does not count" in notice["text"]


def test_only_a_move_that_ends_a_holiday_says_so(clock, ada, bob):
    table = Table(ada, bob, position=HANDS)
    ok(ada.put("/me/away", {"until": clock.in_(days=3)}))
    assert table.play(ada, "AS").status_code == 422
    assert listed(ada) == []
    for _ in range(2):
        ok(table.play(ada, "3C", version=0))
    assert listed(ada) == [("holiday_ended", table.id)]


def test_reading_one_reads_the_older_ones_and_nobody_elses(ada, bob):
    for user, text in (bob, "His"), (ada, "First"), (ada, "Second"), (ada, "Third"):
        notices.tell(user.id, NoticeType.STAFF, text)
    second = ok(ada.get("/me/notices"))["results"][1]
    assert ada.put("/me/notices/read", {"id": second["id"]}).status_code == 204
    shown = [(it["text"], it["read"]) for it in ok(ada.get("/me/notices"))["results"]]
    assert shown == [("Third", False), ("Second", True), ("First", True)]
    assert (unread(ada), unread(bob)) == (1, 1)


def test_a_notice_is_kept_for_ninety_days(clock, ada):
    notices.tell(ada.id, NoticeType.STAFF, "Hello.")
    for days, left in (89, 1), (1, 0):
        clock.passes(days=days)
        tidy_notifications()
        assert unread(ada) == Notice.objects.count() == left


def test_a_guests_notices_follow_them_to_their_account(anonymous, ada):
    account = {"username": "ada", "password": "correct horse"}
    user = ok(anonymous.post("/auth/register", account))["user"]["id"]
    notices.tell(ada.id, NoticeType.STAFF, "Hello.")
    ok(ada.post("/auth/login", account))
    assert str(Notice.objects.get().user_id) == user


@pytest.mark.parametrize(("rich", "text"), [(False, "You have a new notice."), (True, "Hi, Ada.")])
def test_firebase_is_given_no_key_that_an_app_lacks(clock, firebase, ada, rich, text):
    reachable(ada, fid="ada", rich=rich)
    notices.tell(ada.id, NoticeType.STAFF, "Hi, Ada.")
    clock.after(seconds=0)
    [message] = firebase.messages
    assert (message["notification"]["body"], message["data"]) == (text, {"type": "notice"})


def test_a_muted_notice_is_listed_and_not_pushed(after, ada):
    ok(ada.patch("/me/preferences", {"muted": "notice"}))
    notices.tell(ada.id, NoticeType.STAFF, "Hello.")
    assert (after(0), unread(ada)) == ([], 1)
