"""Every route, as each kind of caller. A route that is not stated here fails the last test."""

import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from games.models import Game
from tests.client import PREFIX, Client, document
from tests.games.tables import Table, ok
from tests.leagues.club import Club

OK = "ok"
TOKEN, HIDDEN, NO = "not_authenticated", "not_found", "forbidden"

# The stranger and the kicked player call a private game, and the spectator a public one.
CALLERS = ("nobody", "stranger", "spectator", "kicked", "player", "host")
ANYONE = (OK, OK, OK, OK, OK, OK)
SIGNED_IN = (TOKEN, OK, OK, OK, OK, OK)
WATCHERS = (TOKEN, HIDDEN, OK, HIDDEN, OK, OK)
PLAYERS = (TOKEN, HIDDEN, NO, HIDDEN, OK, OK)
HOST = (TOKEN, HIDDEN, NO, HIDDEN, NO, OK)
ENTRANTS = (TOKEN, HIDDEN, HIDDEN, HIDDEN, OK, OK)
ORGANISER = (TOKEN, HIDDEN, HIDDEN, HIDDEN, NO, OK)
NOT_THEIRS = (TOKEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN)
UNFINISHED = (TOKEN, HIDDEN, "not_finished", HIDDEN, "not_finished", "not_finished")

LOGIN = {"username": "dee", "password": "a long password"}
CARDS = {"seats": [{"hand": ["3C"]}, {"hand": ["4C"]}]}

# The call, the stage that the game is at, the body, and what each caller gets.
ROUTES = [
    ("GET /rule-sets", "lobby", None, ANYONE),
    ("POST /rule-sets/describe", "lobby", None, ANYONE),
    ("GET /meta", "lobby", None, ANYONE),
    ("GET /healthz", "lobby", None, ANYONE),
    ("POST /auth/guest", "lobby", None, ANYONE),
    ("POST /auth/register", "lobby", {**LOGIN, "username": "eve"}, ANYONE),
    ("POST /auth/login", "lobby", LOGIN, ANYONE),
    ("POST /auth/logout", "lobby", None, SIGNED_IN),
    ("POST /auth/password/forgot", "lobby", {"email": "dee@example.com"}, ANYONE),
    ("POST /auth/password/check", "lobby", {"key": "k"}, ("invalid",) * 6),
    ("POST /auth/password/reset", "lobby", {"key": "k", "password": "8 letters"}, ("invalid",) * 6),
    (
        "POST /auth/password/change",
        "lobby",
        {"old": "guests have none", "password": "8 letters"},
        (TOKEN, NO, NO, NO, NO, NO),
    ),
    ("POST /auth/apple/notifications", "lobby", {"payload": "p"}, ("not_found",) * 6),
    ("POST /auth/email/confirm", "lobby", {"key": "k"}, ("invalid",) * 6),
    ("POST /auth/transfer", "lobby", None, SIGNED_IN),
    ("POST /auth/redeem", "lobby", {"code": "K7MQ2XWD9R"}, ("bad_credentials",) * 6),
    ("POST /auth/oidc", "lobby", {}, ("invalid",) * 6),
    ("PUT /me/name", "lobby", {"name": "Eve"}, SIGNED_IN),
    ("PUT /me/email", "lobby", {"email": "eve@example.com"}, SIGNED_IN),
    ("DELETE /me/email", "lobby", None, SIGNED_IN),
    ("GET /me/identities", "lobby", None, SIGNED_IN),
    ("DELETE /me/identities/{provider}", "lobby", None, NOT_THEIRS),
    ("GET /me", "lobby", None, SIGNED_IN),
    ("DELETE /me", "lobby", None, SIGNED_IN),
    ("GET /me/devices", "lobby", None, SIGNED_IN),
    ("GET /me/notices", "lobby", None, SIGNED_IN),
    ("PUT /me/notices/read", "lobby", {"id": 1}, SIGNED_IN),
    ("POST /me/push/test", "lobby", None, (TOKEN, NO, NO, NO, NO, NO)),
    ("DELETE /me/devices/{device}", "lobby", None, NOT_THEIRS),
    ("PUT /me/push", "lobby", {"token": "t"}, SIGNED_IN),
    ("DELETE /me/push", "lobby", None, SIGNED_IN),
    ("GET /me/blocks", "lobby", None, SIGNED_IN),
    ("PUT /me/blocks/{dee}", "lobby", None, SIGNED_IN),
    ("DELETE /me/blocks/{dee}", "lobby", None, SIGNED_IN),
    ("GET /me/reports", "lobby", None, SIGNED_IN),
    ("POST /reports", "lobby", {"user": "{dee}", "reason": "Rude."}, SIGNED_IN),
    ("GET /me/invitations", "lobby", None, SIGNED_IN),
    ("DELETE /me/invitations/{invitation}", "lobby", None, NOT_THEIRS),
    ("GET /me/stream", "lobby", None, SIGNED_IN),
    ("POST /me/sync", "lobby", None, SIGNED_IN),
    ("GET /me/export", "lobby", None, SIGNED_IN),
    ("GET /me/preferences", "lobby", None, SIGNED_IN),
    ("PATCH /me/preferences", "lobby", {"quiet_hours": 8}, SIGNED_IN),
    ("GET /me/rule-sets", "lobby", None, SIGNED_IN),
    ("POST /me/rule-sets", "lobby", {"name": "Ours"}, SIGNED_IN),
    ("PUT /me/rule-sets/{saved}", "lobby", {"name": "Ours"}, NOT_THEIRS),
    ("DELETE /me/rule-sets/{saved}", "lobby", None, NOT_THEIRS),
    ("GET /me/away", "lobby", None, SIGNED_IN),
    ("PUT /me/away", "lobby", {"until": "2020-01-01"}, (TOKEN, *["invalid"] * 5)),
    ("DELETE /me/away", "lobby", None, SIGNED_IN),
    ("GET /users/{dee}", "lobby", None, SIGNED_IN),
    ("GET /users/{dee}/ratings", "lobby", None, SIGNED_IN),
    ("GET /leaderboards/{rule_set}", "lobby", None, SIGNED_IN),
    ("GET /me/mistakes", "finished", None, SIGNED_IN),
    ("PUT /me/mistakes/{game}/{version}/solved", "finished", None, NOT_THEIRS),
    ("DELETE /replays/{game}", "finished", None, (TOKEN, HIDDEN, NO, HIDDEN, NO, NO)),
    ("GET /me/opponents", "finished", None, SIGNED_IN),
    ("GET /series/{game}", "finished", None, (TOKEN, HIDDEN, HIDDEN, HIDDEN, OK, OK)),
    ("GET /me/bots", "lobby", None, SIGNED_IN),
    ("POST /me/bots", "lobby", {"username": "eve"}, (TOKEN, NO, NO, NO, NO, NO)),
    ("DELETE /me/bots/{bot}", "lobby", None, NOT_THEIRS),
    ("POST /me/bots/{bot}/token", "lobby", None, NOT_THEIRS),
    ("GET /me/leagues", "lobby", None, SIGNED_IN),
    ("POST /leagues", "lobby", {"name": "Club"}, SIGNED_IN),
    ("GET /leagues/invites/{league_code}", "lobby", None, ANYONE),
    ("POST /leagues/join", "lobby", {"code": "{league_code}"}, (TOKEN, OK, OK, NO, OK, OK)),
    ("GET /leagues/{league}", "lobby", None, ENTRANTS),
    ("POST /leagues/{league}/leave", "lobby", None, ENTRANTS),
    ("POST /leagues/{league}/start", "lobby", None, ORGANISER),
    ("POST /leagues/{league}/kick", "lobby", {"user": "{player}"}, ORGANISER),
    ("DELETE /leagues/{league}", "lobby", None, ORGANISER),
    ("GET /tables", "lobby", None, ANYONE),
    ("GET /games", "lobby", None, SIGNED_IN),
    ("POST /games", "lobby", {"position": CARDS}, SIGNED_IN),
    ("POST /games/quick", "lobby", None, SIGNED_IN),
    ("POST /replays", "lobby", {}, (TOKEN, *["invalid"] * 5)),
    ("GET /invites/{code}", "lobby", None, ANYONE),
    ("POST /games/join", "lobby", {"code": "{code}"}, (TOKEN, OK, OK, NO, OK, OK)),
    ("POST /games/join", "lobby", {"id": "{game}"}, WATCHERS),
    ("POST /games/{game}/start", "lobby", None, HOST),
    ("POST /games/{game}/kick", "lobby", {"user": "{player}"}, HOST),
    ("POST /games/{game}/leave", "lobby", None, PLAYERS),
    ("POST /games/{game}/invitations", "lobby", {"username": "dee"}, PLAYERS),
    ("DELETE /games/{game}/invitations/{dee}", "lobby", None, HOST),
    ("POST /games/{game}/messages", "lobby", {"emote": "hello"}, PLAYERS),
    ("GET /games/{game}/messages", "finished", None, PLAYERS),
    ("PUT /games/{game}/messages/read", "dealt", {"number": 1}, PLAYERS),
    ("GET /games/{game}", "lobby", None, WATCHERS),
    ("GET /games/{game}", "dealt", None, WATCHERS),
    ("GET /games/{game}/rulebook", "lobby", None, WATCHERS),
    ("GET /games/{game}/stream", "dealt", None, WATCHERS),
    ("GET /games/{game}/moves", "dealt", None, WATCHERS),
    ("POST /games/{game}/moves", "dealt", {"type": "ready"}, PLAYERS),
    ("PUT /games/{game}/autopilot", "dealt", {"mode": "forced"}, PLAYERS),
    ("GET /games/{game}/replay?version=0", "dealt", None, WATCHERS),
    ("GET /games/{game}/replay?version=0&reveal=true", "dealt", None, UNFINISHED),
    ("GET /games/{game}/replay?version=0&reveal=true", "finished", None, WATCHERS),
    ("GET /games/{game}/frames", "dealt", None, WATCHERS),
    ("GET /games/{game}/frames?reveal=true", "dealt", None, UNFINISHED),
    ("GET /games/{game}/frames?seat=1", "finished", None, WATCHERS),
    ("GET /games/{game}/export", "dealt", None, UNFINISHED),
    ("GET /games/{game}/export", "finished", None, WATCHERS),
    ("GET /games/{game}/analysis?seat=0", "dealt", None, UNFINISHED),
    ("GET /games/{game}/analysis?seat=0", "finished", None, WATCHERS),
    ("GET /games/{game}/share", "finished", None, PLAYERS),
    ("POST /games/{game}/share", "finished", None, PLAYERS),
    ("DELETE /games/{game}/share", "finished", None, PLAYERS),
    ("GET /games/{game}/rematch", "finished", None, PLAYERS),
    ("POST /games/{game}/rematch", "finished", None, PLAYERS),
]

# These show nothing of any user or game, or have guards and tests of their own.
OUTSIDE_THE_API = {
    *("/", "/join/{}", "/game/{}", "/replay/{}", "/account"),
    *("/league/{}", "/leagues", "/leagues/{}"),
    *("/friends", "/learn", "/rules", "/rules/{}", "/study", "/study/puzzles"),
    *("/account/confirm", "/account/reset", "/account/delete", "/account/unsubscribe"),
    *("/install", "/offline", "/manifest.webmanifest", "/service-worker.js"),
    *("/.well-known/apple-app-site-association", "/.well-known/assetlinks.json"),
    *("/api/v1/schema", "/api/v1/docs", "/readyz", "/metrics", "/admin", "/admin/"),
}


@pytest.mark.parametrize(
    ("call", "stage", "body", "expected"), ROUTES, ids=[f"{row[0]} {row[1]}" for row in ROUTES]
)
def test_what_each_caller_may_do(call, stage, body, expected, anonymous, person, request):
    if "/analysis" in call and stage == "finished":
        request.getfixturevalue("numba")
    people = {"nobody": anonymous} | {role: person() for role in CALLERS[1:]}
    host, player, kicked = people["host"], people["player"], people["kicked"]
    dee = Client.signed_in(anonymous.post("/auth/register", LOGIN))
    table = Table(host, player, kicked, players=5)
    ok(host.post(f"{table.path}/kick", {"user": kicked.id}))
    known = {
        "game": table.id,
        "code": table.code,
        "player": player.id,
        "dee": dee.id,
        "version": 1,
        "provider": "apple",
        "rule_set": "classic",
        "saved": ok(dee.post("/me/rule-sets", {"name": "Mine"}))["id"],
        "device": ok(dee.get("/me/devices"))["results"][0]["id"],
        "invitation": ok(host.post(f"{table.path}/invitations", {"username": "dee"}))["id"],
    }
    if "/bots" in call:
        known["bot"] = ok(dee.post("/me/bots", {"username": "engine"}))["user"]["id"]
    if "/leagues" in call:
        league = Club(None, host, player, kicked)
        ok(host.post(f"{league.path}/kick", {"user": kicked.id}))
        known |= {"league": league.id, "league_code": league.code}
    if stage != "lobby":
        ok(host.post(f"{table.path}/start"))
    if stage == "finished":
        ok(table.move(player, "resign"))

    method, path = call.format(**known).split()
    body = body and {k: v.format(**known) if isinstance(v, str) else v for k, v in body.items()}
    got = {}
    for role in CALLERS:
        with transaction.atomic():
            Game.objects.update(public=role == "spectator")
            response = people[role].request(method, path, body)
            transaction.set_rollback(True)
        got[role] = OK if response.status_code < 300 else response.json()["code"]
    assert got == dict(zip(CALLERS, expected, strict=True))


def shape(path):
    return re.sub(r"\{\w+\}|<[\w:]+>", "{}", path.partition("?")[0])


def routed(patterns, prefix="/"):
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver) and path != "/admin/":
            yield from routed(pattern.url_patterns, path)
        else:
            yield shape(path)


def test_every_route_is_stated():
    stated = {shape(row[0]) for row in ROUTES}
    paths = {shape(path): item for path, item in document()["paths"].items()}
    operations = {
        f"{method.upper()} {path.removeprefix(PREFIX)}"
        for path, item in paths.items()
        for method in item
        if path not in OUTSIDE_THE_API
    }
    assert stated == operations
    assert set(routed(get_resolver().url_patterns)) == set(paths) | OUTSIDE_THE_API
