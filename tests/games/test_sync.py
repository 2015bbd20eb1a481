import random
from functools import partial
from uuid import uuid4

import pytest

from games.models import Game
from games.queries import sync as limits
from tests.client import Client, refusal
from tests.games.tables import Table, every_page, ok, position
from tests.games.test_messages import LOGIN, mark, say
from tests.games.test_query_plans import selects_of, whole_table_reads

UNFINISHED = ("lobby", "setup", "playing")
MUST_HAPPEN = {"open", "accept", "decline", "leave", "move", "resign", "say", "read", "block"}
NOTHING = {
    "games": [],
    "removed": [],
    "invitations": [],
    "unread": [],
    "counts": {"needs_you": 0, "invitations": 0, "unread": 0, "notices": 0},
}


def sync(person, *games):
    have = [{"id": game["id"], "revision": game.get("revision")} for game in games]
    return ok(person.post("/me/sync", {"have": have}))


def ids(rows):
    return [row["id"] for row in rows]


def invite(host, person):
    table = Table(host, players=3)
    ok(host.post(f"{table.path}/invitations", {"user": person.id}))
    return table


@pytest.mark.parametrize("body", [None, {}, {"have": None}, {"have": []}])
def test_a_new_user_has_nothing(ada, body):
    assert ok(ada.post("/me/sync", body)) == NOTHING


def test_only_what_is_unknown_or_differs_is_sent(ada, bob):
    ok(Table(ada, bob).move(bob, "resign"))
    quiet, busy = Table(ada, bob), Table(ada, bob)
    games = sync(ada)["games"]
    assert games == every_page(ada, "/games?status=setup")
    assert sync(ada, *games)["games"] == []
    ok(busy.move(bob, "resign"))
    assert [(it["id"], it["status"]) for it in sync(ada, *games)["games"]] == [
        (busy.id, "finished")
    ]
    # After a backup is restored, a client is ahead of the server.
    assert ids(sync(ada, {"id": quiet.id.upper(), "revision": 10**12})["games"]) == [quiet.id]
    assert ids(sync(ada, {"id": busy.id})["games"]) == [busy.id, quiet.id]


def test_what_is_not_the_callers_is_removed_whether_or_not_it_exists(ada, bob, cy):
    left, public, played = Table(ada, bob, players=3), Table(ada, public=True), Table(ada, cy)
    bob.post(f"{left.path}/leave")
    ok(played.move(cy, "resign"))
    record = ok(ada.get(f"{played.path}/export"))
    own, others = ok(bob.post("/replays", record)), ok(ada.post("/replays", record))
    gone = [left.id, public.id, played.id, others["id"], str(uuid4())]
    assert sync(bob, own, *({"id": id} for id in gone * 2)) == NOTHING | {"removed": gone}
    assert ids(sync(bob, {"id": own["id"]})["games"]) == [own["id"]]


def test_unread_covers_games_that_are_not_sent(ada, bob):
    running, finished = Table(ada, bob), Table(ada, bob)
    ok(finished.move(bob, "resign"))
    games = sync(bob)["games"]
    say(running, ada, "one")
    say(finished, ada, "one", "two")
    answer = sync(bob, *games)
    assert (answer["games"], answer["counts"]["unread"]) == ([], 3)
    assert {it["id"]: it["count"] for it in answer["unread"]} == {running.id: 1, finished.id: 2}
    mark(finished, bob, 2)
    assert sync(bob, *games)["unread"] == [{"id": running.id, "count": 1}]


def test_the_newest_invitations_are_sent_and_all_are_counted(ada, bob, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SYNCED_INVITATIONS", 2)
    Table(ada, bob)
    for _ in range(3):
        invite(ada, bob)
    answer = sync(bob)
    assert answer["invitations"] == every_page(bob, "/me/invitations")[:2]
    assert answer["counts"]["invitations"] == 3


@pytest.mark.usefixtures("transactional_db")
def test_a_guests_list_carries_on_after_a_login(anonymous, ada, bob):
    ok(anonymous.post("/auth/register", LOGIN))
    Table(ada, bob)
    games = sync(ada)["games"]
    account = Client.signed_in(ada.post("/auth/login", LOGIN))
    assert sync(account, *games)["games"] == every_page(account, "/games") != games


@pytest.mark.parametrize(
    ("have", "pointer"),
    [
        ("all", "/have"),
        ([None], "/have/0"),
        ([{"revision": 1}], "/have/0/id"),
        ([{"id": 7}], "/have/0/id"),
        ([{"id": uuid4(), "revision": "1"}], "/have/0/revision"),
        ([{"id": uuid4(), "version": 1}], "/have/0/version"),
        ([{}] * (limits.MAX_SYNCED_GAMES + 1), "/have"),
    ],
    ids=range(7),
)
def test_a_bad_list_names_the_place(ada, have, pointer):
    assert refusal(ada.post("/me/sync", {"have": have})) == f"invalid {pointer}"


def test_the_longest_list_is_taken(ada):
    have = [{"id": str(uuid4())} for _ in range(limits.MAX_SYNCED_GAMES)]
    assert sync(ada, *have)["removed"] == ids(have)


def test_the_number_of_queries_is_fixed_and_all_use_indexes(ada, bob):
    have, counts = [], set()
    for _ in range(3):
        say(table := Table(ada, bob), ada, "Hi")
        ok(table.move(bob, "resign"))
        Table(ada, bob)
        invite(ada, bob)
        have += [{"id": table.id}, {"id": uuid4()}]
        selects = selects_of(partial(sync, bob, *have))
        counts.add(len(selects))
    assert len(counts) == 1
    assert whole_table_reads(selects) == []


class App:
    """Keeps a home screen as docs/clients/app.md says, by syncing alone."""

    def __init__(self, person):
        self.person, self.games, self.seen = person, {}, set()

    def wake(self, *, lose_answer=False):
        answer = sync(self.person, *self.games.values())
        if lose_answer:
            return
        self.games |= {game["id"]: game for game in answer["games"]}
        self.seen |= self.games.keys()
        for game_id in answer["removed"]:
            del self.games[game_id]
        self.unread = {row["id"]: row["count"] for row in answer["unread"]}
        for game in self.games.values():
            game["unread"] = self.unread.get(game["id"], 0)
        self.invitations, self.counts = answer["invitations"], answer["counts"]

    def check(self):
        listed = every_page(self.person, "/games")
        wanted = [it for it in listed if it["status"] in UNFINISHED or it["id"] in self.games]
        assert self.games == {game["id"]: game for game in wanted}
        assert self.unread == {game["id"]: game["unread"] for game in listed if game["unread"]}
        assert self.invitations == every_page(self.person, "/me/invitations")
        assert self.counts == {
            "needs_you": sum(game["needs_you"] for game in listed),
            "invitations": len(self.invitations),
            "unread": sum(game["unread"] for game in listed),
            "notices": sum(not it["read"] for it in every_page(self.person, "/me/notices")),
        }


def change_something(rng, people):
    """One call by someone, which may well be refused. The name of what succeeded, if anything."""
    one, other = rng.sample(people, 2)
    latest = Game.objects.filter(seats__user=one.id).order_by("-active_at")[:4]
    path = f"/games/{rng.choice(latest.values_list('pk', flat=True))}"

    def invitation():
        rows = ok(one.get("/me/invitations"))["results"]
        return rows and rng.choice(rows)

    def move():
        moves = ok(one.get(path))["legal_moves"]
        return moves and one.post(f"{path}/moves", rng.choice(moves))

    def open_table():
        cards = position("3C 9D KH", "4C 5D", pile="4H")
        body = rng.choice([{"players": 4}, {"position": cards}])
        return one.post("/games", {**body, "invite": [other.id], "pace_seconds": 0})

    calls = {
        "open": open_table,
        "accept": lambda: (it := invitation()) and one.post("/games/join", {"id": it["game"]}),
        "decline": lambda: (it := invitation()) and one.delete(f"/me/invitations/{it['id']}"),
        "invite": lambda: one.post(f"{path}/invitations", {"user": other.id}),
        "withdraw": lambda: one.delete(f"{path}/invitations/{other.id}"),
        "leave": lambda: one.post(f"{path}/leave"),
        "kick": lambda: one.post(f"{path}/kick", {"user": other.id}),
        "move": move,
        "resign": lambda: one.post(f"{path}/moves", {"type": "resign"}),
        "rematch": lambda: one.post(f"{path}/rematch"),
        "autopilot": lambda: one.put(f"{path}/autopilot", {"mode": rng.choice(["off", "full"])}),
        "say": lambda: one.post(f"{path}/messages", {"emote": "wow"}),
        "read": lambda: one.put(f"{path}/messages/read", {"number": rng.randrange(4)}),
        "block": lambda: one.put(f"/me/blocks/{other.id}"),
        "unblock": lambda: one.delete(f"/me/blocks/{other.id}"),
    }
    name = rng.choice(
        [*calls, "accept", "accept", "leave", "kick", "move", "move", "resign", "say", "unblock"]
    )
    response = calls[name]()
    return name if response and response.status_code < 400 else None


def test_an_app_that_only_syncs_ends_with_what_the_lists_give(ada, bob, cy, monkeypatch):
    rng, people = random.Random(0), [ada, bob, cy]
    monkeypatch.setattr("games.actions.seating.shuffle", rng.shuffle)
    Table(*people)
    Table(*people, players=4)
    apps, done = [App(person) for person in people], set()
    for app in apps:
        app.wake()
    for step in range(1000):
        if step >= 150 and done >= MUST_HAPPEN:
            break
        done.add(change_something(rng, people))
        if rng.random() < 0.4:
            app, lost = rng.choice(apps), rng.random() < 0.5
            app.wake(lose_answer=lost)
            if not lost:
                app.check()
    for app in apps:
        app.wake()
        app.check()
    assert done >= MUST_HAPPEN
    assert any(app.seen - app.games.keys() for app in apps), "No game was ever removed."


def test_it_has_a_rate_of_its_own(ada, bob, rates):
    rates(syncs=1)
    sync(ada)
    assert refusal(ada.post("/me/sync", {})) == "rate_limited"
    assert sync(bob) == NOTHING


def test_syncs_and_lists_share_a_rate_that_counts_their_games(ada, bob, rates):
    for _ in range(4):
        Table(ada, bots=["easy"])
    rates(listed_games=8)
    assert len(sync(ada)["games"]) == 4
    assert len(ada.get("/games").json()["results"]) == 4
    assert refusal(ada.post("/me/sync", {})) == refusal(ada.get("/games")) == "rate_limited"
    assert ada.post("/games", {"bots": ["easy"]}).status_code == 201
    assert sync(bob) == NOTHING
