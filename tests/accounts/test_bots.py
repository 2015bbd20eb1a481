import re
from uuid import uuid4

import pytest

from accounts.models import User
from tests.accounts.conftest import ADA, PROOF
from tests.client import Client, document, refusal, together
from tests.games.tables import Table, every_page, ok, position

# Every call that takes a token and is open to a bot's.
PLAYING = """
    createGame declineInvitation exportGame getGame getInvite getLeaderboard getLeague getMe
    getProfile getRematch getReplay getRulebook getSeries getShareLink inviteUser joinGame
    joinLeague kickPlayer leaveGame leaveLeague listFrames listGames listInvitations listLeagues
    listMessages listMistakes listMoves listNotices listOpponents listRatings listReports listTables
    makeMove markMessagesRead markNoticesRead rematch sendMessage setAutopilot solveMistake
    startGame streamGame streamMyGames syncMe withdrawInvitation
"""
# These ignore a token that they have no use for, and answer as they would with none.
SIGNING_IN = " logIn redeemTransfer resetPassword signInWithProvider"


@pytest.fixture
def owner(anonymous):
    return Client.signed_in(anonymous.post("/auth/register", ADA))


@pytest.fixture
def bot(owner):
    return Client.signed_in(owner.post("/me/bots", {"username": "Engine", "name": "Cog"}))


def test_a_bot_is_made_listed_given_a_new_token_and_deleted(owner, bot):
    me = ok(bot.get("/me"))
    assert me.items() >= {"username": "engine", "name": "Cog", "bot": True, "guest": False}.items()
    assert (every_page(owner, "/me/bots"), ok(owner.get("/me"))["bot"]) == ([me], False)
    renewed = Client.signed_in(owner.post(f"/me/bots/{bot.id}/token"))
    assert refusal(bot.get("/me")) == "not_authenticated"
    table = Table(owner, renewed)
    assert owner.delete(f"/me/bots/{bot.id}").status_code == 204
    assert refusal(renewed.get("/me")) == "not_authenticated"
    assert every_page(owner, "/me/bots") == []
    seats = {(it["name"], it["bot"], it["place"]) for it in table.view()["seats"]}
    assert seats == {("ada", None, 1), ("Former player", "external", 2)}


def test_only_its_owner_manages_a_bot_and_only_an_account_has_one(owner, bot, person, anonymous):
    guest = person()
    assert refusal(guest.post("/me/bots", {"username": "mine"})) == "forbidden"
    assert refusal(guest.post(f"/me/bots/{bot.id}/token")) == "not_found"
    assert refusal(guest.delete(f"/me/bots/{bot.id}")) == "not_found"
    assert refusal(owner.delete(f"/me/bots/{owner.id}")) == "not_found"
    assert refusal(owner.post("/me/bots", {"username": "engine"})) == "username_taken"
    assert refusal(owner.post("/me/bots", {"username": "a b"})) == "invalid /username"
    login = {"username": "engine", "password": ADA["password"]}
    assert refusal(anonymous.post("/auth/login", login)) == "bad_credentials"


def test_requests_that_race_make_five_bots(transactional_db, owner):
    answers = together(
        *(lambda n=n: owner.post("/me/bots", {"username": f"b{n}"}) for n in range(7))
    )
    assert sorted(answer.status_code for answer in answers) == [201] * 5 + [403] * 2


def test_bots_go_with_their_owners_account(owner, bot, person):
    other = person()
    table = Table(other, bot)
    assert owner.delete("/me", PROOF).status_code == 204
    assert table.view()["status"] == "finished"
    assert [str(user.pk) for user in User.objects.all()] == [other.id]


def test_its_token_plays_and_no_more(bot):
    allowed = set()
    for path, item in document()["paths"].items():
        for method, operation in item.items():
            if any(operation.get("security", [])):
                response = bot.request(method.upper(), re.sub(r"\{\w+\}", str(uuid4()), path))
                if response.status_code != 403:
                    allowed.add(operation["operationId"])
    assert " ".join(sorted(allowed)) == " ".join(sorted((PLAYING + SIGNING_IN).split()))


def test_a_bot_plays_no_rated_game_and_writes_no_text(owner, bot):
    Table(owner, bot)
    rated = Table(owner, rated=True)
    league = ok(owner.post("/leagues", {"name": "Club", "rated": True}))
    table = Table(bot, owner)
    for response in (
        rated.join(bot),
        owner.post(f"{rated.path}/invitations", {"username": "engine"}),
        owner.post("/games", {"rated": True, "invite": [bot.id]}),
        bot.post("/games", {"rated": True}),
        bot.post("/games", {"name": "Buy now"}),
        bot.post("/games", {"bots": ["easy"], "bot_names": ["Buy now"]}),
        bot.post("/leagues/join", {"code": league["invite_code"]}),
        bot.post(f"{table.path}/messages", {"text": "Buy now"}),
    ):
        assert refusal(response) == "forbidden"


def test_a_bot_is_labelled_wherever_its_name_is_shown(owner, bot):
    table = Table(bot, owner, position=position("3C 5C", "4D 6D"))
    for player, card in (bot, "3C"), (owner, "4D"), (bot, "5C"):
        ok(table.play(player, card))
    ok(bot.post(f"{table.path}/messages", {"emote": "hello"}))
    lobby, hosted = Table(owner), Table(bot, public=True)
    ok(owner.post(f"{lobby.path}/invitations", {"username": "engine"}))
    ok(bot.post(f"{hosted.path}/invitations", {"username": "ada"}))
    league = ok(owner.post("/leagues", {"name": "Club"}))
    ok(bot.post("/leagues/join", {"code": league["invite_code"]}))
    imported = ok(owner.post("/replays", ok(owner.get(f"{table.path}/export"))))
    paths = [table.path, f"{table.path}/messages", f"{table.path}/export", f"{table.path}/frames"]
    paths += [
        lobby.path,
        f"/games/{imported['id']}",
        f"/invites/{hosted.code}",
        "/games",
        "/tables",
    ]
    paths += ["/me/invitations", "/me/opponents", f"/series/{table.id}", f"/users/{bot.id}"]
    paths += [f"/leagues/{league['id']}", "/me/blocks"]
    for path in paths:
        if path == "/me/blocks":
            owner.put(f"/me/blocks/{bot.id}")
        labels = set(labels_of("Cog", ok(owner.get(path))))
        assert labels in ({True}, {"external"}, {True, "external"}), path


def labels_of(name, value):
    if isinstance(value, dict):
        yield from (
            value.get(key.replace("name", "bot")) for key, it in value.items() if it == name
        )
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from labels_of(name, part)
