"""Schemathesis calls every operation of a real server: no 500, and no answer outside the schema."""

import json
from collections import Counter
from contextlib import closing

import pytest
import requests
import schemathesis
from hypothesis import given
from schemathesis import GenerationMode
from schemathesis.checks import CHECKS, load_all_checks

from config.lib.http.json import dumps
from games.engine.cards import JOKERS, PLAIN_CARDS
from tests.accounts.issuer import IOS, Issuer
from tests.client import document
from tests.clients.compatibility import known_values, operations
from tests.fuzz.effort import tries
from tests.system import kernel, migrated
from tests.system.deployments import Deployment
from tests.system.player import Player
from tests.system.process import wait_for

CHECKED = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
ENDLESS = {"streamMyGames"}
NEED_MAIL = {"resetPassword", "checkResetKey", "confirmEmail"}
CALLS = {
    operation["operationId"]: call
    for call, operation in operations(document()).items()
    if operation["operationId"] not in ENDLESS
}
GAME_EVENT = {
    "type": "object",
    "required": ["event", "id", "data"],
    "properties": {
        "data": {
            "type": "string",
            "contentMediaType": "application/json",
            "contentSchema": {"$ref": "#/components/schemas/Game"},
        }
    },
}
PASSWORD = "correct horse battery"
POSITION = {"seats": [{"hand": ["5H"]}, {"hand": ["9S"]}]}


def with_enums(node):
    """Turn lists of words back into enums, or no random string would ever be a move or a card."""
    if node.get("type") == "string":
        words = [*PLAIN_CARDS, *JOKERS] if node.get("example") == "TH" else known_values(node)
        if words:
            node["enum"] = words + [None] * node.get("nullable", False)
    return node


@pytest.fixture(scope="module")
def acme():
    """It goes by Apple's name, since only Apple may send events."""
    with closing(Issuer("apple")) as issuer:
        yield issuer


@pytest.fixture(scope="module")
def server(tmp_path_factory, acme):
    providers = json.dumps({acme.name: {"issuer": acme.url, "client_ids": [IOS]}})
    folder = tmp_path_factory.mktemp("server")
    with Deployment(folder, SHITHEAD_OIDC_PROVIDERS=providers) as deployment:
        kernel.copy_to(deployment)
        yield migrated.copy_to(deployment).start()


@pytest.fixture(scope="module")
def schema(server):
    load_all_checks()
    strict = json.loads(dumps(document()), object_hook=with_enums)
    # To a generator a stream is one string. Schemathesis wants the schema of each event.
    stream = strict["paths"]["/api/v1/games/{id}/stream"]["get"]["responses"]["200"]
    stream["content"]["text/event-stream"]["schema"] = GAME_EVENT
    schema = schemathesis.openapi.from_dict(strict)
    schema.config.generation.update(with_security_parameters=False)
    return schema


@pytest.fixture(scope="module")
def member(server):
    player = server.player()
    player.call("POST", "/auth/register", {"username": "member", "password": PASSWORD})
    return player


@pytest.fixture
def guest(server):
    with closing(Player(server.url)) as player:
        yield player


def real_values(path, guest, member, acme):
    """Who calls, and what exists for them, by the name of the parameter or field that takes it."""
    other = member.call("GET", "/me")["id"]
    fields = {"user": [other], "username": ["member"], "password": [PASSWORD], "version": [0]}
    fields |= {"cursor": [""], "status": ["playing"], "cards": [["5H"]]}
    if "/leagues" in path:
        league = guest.call("POST", "/leagues", {"name": "Club"})
        member.call("POST", "/leagues/join", {"code": league["invite_code"]})
        fields |= {"id": [league["id"]], "code": [league["invite_code"]]}
    elif "/me/bots/" in path:
        bot = member.call("POST", "/me/bots", {"username": f"bot{path.count('/')}", "name": "Cog"})
        return member, fields | {"id": [bot["user"]["id"]]}
    elif path.endswith("/solved"):
        fields |= {"game": [lost_by_a_mistake(guest)], "version": [1]}
    elif any(part in path for part in ("/games", "/invit", "/series", "/replays/")):
        playing, finished = (guest.create(bots=["easy"], position=POSITION) for _ in range(2))
        guest.move(finished, finished["legal_moves"][0])
        lobby = guest.create(players=3, public=True)
        invitation = guest.call("POST", f"/games/{lobby['id']}/invitations", {"username": "member"})
        if "/me/invitations" in path:
            return member, {"id": [invitation["id"]]}
        if "/replays/" in path:
            record = guest.call("GET", f"/games/{finished['id']}/export")
            return guest, {"id": [guest.call("POST", "/replays", record)["id"]]}
        games = [finished] if path.endswith("/stream") else [playing, lobby, finished]
        fields |= {"id": [game["id"] for game in games], "code": [lobby["invite_code"]]}
        fields["key"] = [guest.call("POST", f"/games/{finished['id']}/share")["key"]]
    elif "/me/devices" in path:
        fields["id"] = [guest.call("GET", "/me/devices")["results"][0]["id"]]
    elif "/users" in path:
        fields["id"] = [other]
    elif "/me/rule-sets/" in path:
        fields["id"] = [guest.call("POST", "/me/rule-sets", {"name": "Ours"})["id"]]
    elif "/leaderboards" in path:
        fields["rule_set"] = ["classic"]
    elif "/auth/redeem" in path:
        fields["code"] = [member.call("POST", "/auth/transfer", {"password": PASSWORD})["code"]]
    elif "/auth/oidc" in path:
        fields |= {name: [value] for name, value in acme.token("new").items()}
    elif "/auth/apple" in path:
        event = {"type": "consent-revoked", "sub": "nobody"}
        fields["payload"] = [acme.token(None, events=event, nonce=None)["id_token"]]
    elif "/me/identities/" in path:
        member.call("POST", "/auth/oidc", acme.token("member") | {"password": PASSWORD})
        return member, fields | {"provider": [acme.name]}
    return guest, fields


def lost_by_a_mistake(player):
    """The ten would have burned the pile, and the three then won."""
    start = {"seats": [{"hand": ["3C", "TC"]}, {"hand": ["9S"]}]}
    game = player.create(bots=["easy"], position=start)
    player.move(game, {"type": "play", "cards": ["3C"], "version": 0})
    player.play_to_the_end(game)
    path = f"/games/{game['id']}/analysis"
    wait_for(lambda: player.call("GET", path).get("complete"), "the analysis", every=0.2)
    return game["id"]


def make_plausible(case, real, turn):
    """Start from the schema's example, with one generated field now and then, and real values."""
    content = case.operation.definition.raw.get("requestBody", {}).get("content", {})
    if examples := list(content.get("application/json", {}).get("examples", {}).values()):
        generated = list(case.body.items()) if isinstance(case.body, dict) and turn else []
        case.body = examples[0]["value"] | dict(generated[turn % 3 :][:1])
        case.media_type = "application/json"
    for part in case.query, case.body:
        put_in(real, part, turn)


def put_in(real, part, turn):
    for key in real.keys() & part.keys() if isinstance(part, dict) else ():
        part[key] = real[key][turn % len(real[key])]


@pytest.mark.parametrize("name", CALLS)
def test_every_answer_is_in_the_schema(server, schema, guest, member, acme, name):
    method, path = CALLS[name].split()
    operation = schema[path][method]
    caller, real = real_values(path, guest, member, acme)
    token = {"Authorization": caller.http.headers["Authorization"]}
    statuses = []

    def fuzz(mode):
        @tries(6, shrink=False)  # Calls change the server, so a shrunk one might not fail again.
        @given(operation.as_strategy(mode))
        def call(case):
            turn = len(statuses)
            put_in(real, case.path_parameters, turn)
            if mode == GenerationMode.POSITIVE and turn % 2 == 0:
                make_plausible(case, real, turn)
            response = case.call(server.url, session, token, timeout=60)
            statuses.append(response.status_code)
            case.validate_response(response, checks=CHECKS.get_by_names(CHECKED))

        call()

    with requests.Session() as session:
        session.trust_env = False
        fuzz(GenerationMode.POSITIVE)
        # Any text is an idempotency key to the schema, so no wrong one can be generated.
        headers = [header for header in operation.headers if header.name != "Idempotency-Key"]
        if any(map(len, [operation.body, operation.query, headers])):
            fuzz(GenerationMode.NEGATIVE)
    print(Counter(statuses))
    turned_away = {401, 404} if name in NEED_MAIL else {400, 401, 404}
    assert set(statuses) - turned_away, "No call got as far as the operation itself"
