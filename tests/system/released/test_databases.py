"""Today's server on the databases that each release wrote. Starting it runs every later migration.

These tests know the API and the command line, and no table, so a migration needs no edit here.
"""

import re
from contextlib import closing

import pytest

from tests.accounts.issuer import Issuer
from tests.games.notify.stand_in import Firebase, address_of
from tests.system.deployments import Deployment
from tests.system.process import wait_for
from tests.system.released import friends
from tests.system.released.stored import RELEASES, Stored, differences, settings_for
from tests.system.released.visits import ask, play

pytestmark = pytest.mark.first_start

# Who sits at each unfinished game.
PEOPLE = {
    "lobby": ["ada", "zoe", "guest"],
    "classic": ["ada", "zoe"],
    "wild": ["guest"],
    "royal": ["zoe", "guest"],
    "set-up": ["ada"],
}

# A seat that is held for somebody else is no longer offered, and turn mail needs an address.
# This server has no Firebase project, so it cannot reach the address that Ada's phone gave.
UNREACHABLE = "ada at /me/devices /body/results/1/push: was True, is False"
CHANGED_ON_PURPOSE = {
    "1095b98": [UNREACHABLE],
    "6b99d2b": [
        UNREACHABLE,
        "cy at /me/invitations /body/results/0/table/open_seats: was 2, is 1",
        "dee at /me/preferences /body/turn_mail: was True, is False",
        "dee at /me/invitations /body/results/0/table/open_seats: was 2, is 1",
    ],
}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def issuer():
    with closing(Issuer("acme")) as it:
        yield it


@pytest.fixture(params=["sqlite", "postgres", "import-sqlite"])
def upgraded(request, release, issuer, tmp_path_factory):
    """A deployment that is not yet started, and what the release left in its database."""
    site = request.getfixturevalue("embedded" if request.param == "sqlite" else "production")
    site.env |= settings_for(issuer)
    stored = Stored(release, request.param.removeprefix("import-"))
    if request.param == "import-sqlite":
        old = Deployment(tmp_path_factory.mktemp("embedded"))
        stored.load(old, issuer)
        succeed(old, "manage", "migrate")
        succeed(site, "import-sqlite", old.data / "db.sqlite3")
    else:
        stored.load(site, issuer)
    return site, stored


def succeed(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr


def holder_of(site, token):
    player = site.player()
    player.http.headers["Authorization"] = f"Bearer {token}"
    return player


def assert_same(released, now):
    assert list(differences(released, now)) == []


def drop_unplayed_rule_sets(profile, released):
    """A profile now also lists the rule sets that its user never played."""
    listed = {row["rule_set"] for row in released["rule_sets"]}
    rows = profile["rule_sets"]
    profile["rule_sets"] = [row for row in rows if row["rule_set"] in listed or row["games"]]


def changes_in(site, stored):
    changes = []
    for it in stored.answers:
        was, now = it["answer"], ask(site, stored.tokens.get(it["who"]), it["path"])
        if re.fullmatch("/users/[^/]+", it["path"]):
            drop_unplayed_rule_sets(now["body"], was["body"])
        if it["path"].endswith("/analysis") and was["status"] == 200:
            assert now["status"] == 202  # Its chances were reckoned otherwise, so it is redone.
        else:
            changes += differences(was, now, f"{it['who']} at {it['path']} ")
    return changes


def test_it_reads_the_same_and_everyone_can_still_get_in(upgraded, release):
    site, stored = upgraded
    site.serve("--no-worker")  # A worker would play on.
    assert changes_in(site, stored) == CHANGED_ON_PURPOSE[release.name]
    assert re.fullmatch(r"Games packed: [1-9]\d*\.\n", site.run("pack").stdout)
    assert changes_in(site, stored) == CHANGED_ON_PURPOSE[release.name]

    for username, password in stored.passwords.items():
        login = site.player().call(
            "POST", "/auth/login", {"username": username, "password": password}
        )
        assert_same(stored.answer(username, "/me"), ask(site, login["token"], "/me"))

    ada = holder_of(site, stored.tokens["ada"])
    seats = ada.view(stored.games["rated"])["seats"]  # Each database's deal shuffled them anew.
    assert {seat["place"]: seat["out_by"] for seat in seats} == {1: "end", 2: "resigned"}

    headers = {"Idempotency-Key": stored.keyed_table["key"]}
    its_clock = {"turn_seconds": 86400, "pauses": False}  # The release's default.
    retry = ada.http.post("/games", json=stored.keyed_table["body"] | its_clock, headers=headers)
    assert retry.json()["id"] == stored.games["lobby"]["id"]

    for name in "rated", "shared":
        record = stored.answer("ada", f"/games/{stored.games[name]['id']}/export")["body"]
        copy = ada.call("POST", "/replays", record)
        assert_same(record, ada.call("GET", f"/games/{copy['id']}/export"))


def test_it_plays_on(upgraded):
    site, stored = upgraded
    site.start()
    people = {name: holder_of(site, stored.tokens[name]) for name in ("ada", "zoe", "guest")}
    zoe = people["zoe"]

    # Only the database knew that a bot was to move here, and that a last turn would run out there.
    wild, abandoned = stored.games["wild"], stored.games["abandoned"]
    assert not stored.answer("guest", f"/games/{wild['id']}")["body"]["my_turn"]
    assert stored.answer("zoe", f"/games/{abandoned['id']}")["body"]["status"] == "playing"

    (invitation,) = zoe.call("GET", "/me/invitations")["results"]
    assert zoe.call("POST", "/games/join", {"id": invitation["game"]})["status"] == "setup"

    ends = {}
    for name, seated in PEOPLE.items():
        ends[name] = end = play([people[it] for it in seated], stored.games[name])
        assert sorted(it["place"] for it in end["seats"]) == list(range(1, len(end["seats"]) + 1))

    # The new ratings start from those that the release gave.
    earlier = stored.answer("ada", f"/games/{stored.games['rated']['id']}")["body"]
    ratings = {it["user"]: it["rating_after"] for it in earlier["seats"]}
    assert {it["user"]: it["rating_before"] for it in ends["classic"]["seats"]} == ratings

    wait_for(lambda: zoe.view(abandoned)["status"] == "finished", "the last time-out", every=0.2)
    last = zoe.view(abandoned)["last_move"]
    assert (last["source"], last["move"]["type"]) == ("timeout", "resign")

    zoes_id = zoe.call("GET", "/me")["id"]
    history = zoe.call("GET", f"/users/{zoes_id}/ratings?rule_set=classic")
    seats = earlier["seats"] + ends["classic"]["seats"]
    after = [it["rating_after"] for it in seats if it["user"] == zoes_id]
    assert [it["rating"] for it in history["results"]] == after

    succeed(site, "verify")
    assert [it.output for it in site.processes if " ERROR " in it.output] == []


@pytest.mark.parametrize(
    "release", [it for it in RELEASES if it.name != "1095b98"], ids=lambda folder: folder.name
)
def test_friends_carry_on(upgraded, issuer):
    site, stored = upgraded
    games = stored.games
    with Firebase(site.folder) as firebase:
        site.push_through(firebase).start()
        [push] = wait_for(lambda: firebase.messages, "the push that was waiting")
    assert (address_of(push), push["data"]["loc_key"]) == (friends.PUSH_ADDRESS, "push_message")
    bea, cy, dee = (holder_of(site, stored.tokens[name]) for name in friends.PASSWORDS)

    dees_id = stored.answer("dee", "/me")["body"]["id"]
    by_provider = site.player().call("POST", "/auth/oidc", issuer.token(friends.SUBJECT))
    by_code = site.player().call("POST", "/auth/redeem", {"code": stored.transfer_code})
    assert by_provider["user"]["id"] == by_code["user"]["id"] == dees_id

    messages, keyed = f"/games/{games['slow']['id']}/messages", friends.KEYED_MESSAGE
    retry = bea.http.post(messages, json=keyed["body"], headers={"Idempotency-Key": keyed["key"]})
    assert retry.json()["number"] == 1

    stranger = site.player().http.post("/games/join", json=games["rematch"])
    assert stranger.json()["code"] == "table_full"
    rematch = dee.call("POST", "/games/join", games["rematch"])
    assert (rematch["status"], rematch["series"]) == ("setup", games["first of a series"]["id"])

    assert play([dee], games["playing on"])["loser"] is not None
    assert play([bea, cy, dee], games["slow"])["loser"] is not None
    assert cy.call("GET", "/me/away")["until"] is None
    succeed(site, "verify")
