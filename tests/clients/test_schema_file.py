"""docs/openapi.json is today's schema, and released.json that of the last release."""

import json
from pathlib import Path

import pytest

from tests.client import document
from tests.clients.compatibility import breaking_changes
from tests.system.deployments import CHECKOUT

REWRITE = "uv run python manage.py spectacular --format openapi-json --file docs/openapi.json"
RELEASED = Path(__file__).with_name("released.json").read_bytes()

# What breaks since that release, because users gain by it. CHANGELOG.md gives the step for each.
BROKEN_ON_PURPOSE = ["PATCH /api/v1/me: removed"]

GAMES, GAME = "paths /api/v1/games", "paths /api/v1/games/{id}"
GONE = object()


def field(component, name):
    return f"components schemas {component} properties {name}"


def edited(place, change):
    """The released schema, with the value at `place` removed, replaced or put through a call."""
    node = schema = json.loads(RELEASED)
    *parents, last = place.split()
    for key in parents:
        node = node[key]
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return schema


def plus(item):
    return lambda items: [*items, item]


def without(item):
    return lambda items: [it for it in items if it != item]


def query(name, required):
    return {"in": "query", "name": name, "required": required, "schema": {"type": "string"}}


def test_the_committed_schema_is_up_to_date():
    same = json.loads((CHECKOUT / "docs/openapi.json").read_bytes()) == document()
    assert same, f"Run: {REWRITE}"


def test_no_client_of_the_released_schema_breaks_by_accident():
    assert breaking_changes(json.loads(RELEASED), document()) == BROKEN_ON_PURPOSE


def test_every_released_component_keeps_its_name():
    """Generators name their classes after them. They make nothing of an example."""
    released = json.loads(RELEASED)["components"]
    del released["examples"]
    for kind, named in released.items():
        assert named.keys() - document()["components"][kind].keys() <= {"UpdateMeRequest"}


BREAKS = {
    "GET /api/v1/games/{id}: removed": (f"{GAME} get", GONE),
    "getGame: renamed to readGame": (f"{GAME} get operationId", "readGame"),
    "getGame: moved to the tag tables": (f"{GAME} get tags", ["tables"]),
    "getGame: now needs a token": (f"{GAME} get security", without({})),
    "getGame 304: removed": (f"{GAME} get responses 304", GONE),
    "getGame 200: no longer application/json": (f"{GAME} get responses 200 content", {}),
    "createGame body: now required": (f"{GAMES} post requestBody required", True),
    "createGame.header.Idempotency-Key: removed": (f"{GAMES} post parameters", []),
    "listGames.query.q: now required": (f"{GAMES} get parameters", plus(query("q", True))),
    "Game.version: removed": (field("Game", "version"), GONE),
    "Seat.face_down_cards: removed": (field("Seat", "face_down_cards"), GONE),  # Optional.
    "NewGameRequest.public: removed": (field("NewGameRequest", "public"), GONE),  # Optional.
    "Problem.game: removed": (field("Problem", "game"), GONE),
    "Game.turn: changed from integer to string": (field("Game", "turn type"), "string"),
    "Game.id: changed from string/uuid to string": (field("Game", "id format"), GONE),
    "Game.pile[]: changed from string to integer": (field("Game", "pile items type"), "integer"),
    "Meta.limits[]: changed from integer to string": (
        field("Meta", "limits additionalProperties type"),
        "string",
    ),
    "Game.rules: changed from Rules to RuleChanges": (
        field("Game", "rules $ref"),
        "#/components/schemas/RuleChanges",
    ),
    "Move.version: now required": ("components schemas Move required", plus("version")),
    "Game.pile: now optional": ("components schemas Game required", without("pile")),
    "Game.pile: now nullable": (field("Game", "pile nullable"), True),
    "LogEntry.seat: now nullable": (field("LogEntry", "seat nullable"), True),
    "RuleChanges.powers: no longer nullable": (
        field("RuleChanges", "powers"),
        lambda schema: schema["allOf"][0] | {"nullable": False},
    ),
    "Move.slot: minimum raised": (field("Move", "slot minimum"), 1),
    "GuestRequest.name: maxLength lowered": (field("GuestRequest", "name maxLength"), 5),
    "GuestRequest.name: pattern changed": (field("GuestRequest", "name pattern"), "^[a-z]+$"),
    "AutopilotRequest.mode: no longer takes forced": (
        field("AutopilotRequest", "mode description"),
        lambda text: text.replace("`forced`, ", ""),
    ),
    "Problem.code: no longer gives table_full": (
        field("Problem", "code description"),
        lambda text: text.replace("`table_full`", "`no_room`"),
    ),
    "getGame 200: no longer sends ETag": (f"{GAME} get responses 200 headers", GONE),
}

GROWTH = {
    "a path": ("paths /api/v1/new", {"get": {"operationId": "getNew"}}),
    "an optional parameter": (f"{GAMES} get parameters", plus(query("q", False))),
    "an optional input": (field("NewGameRequest", "theme"), {"type": "string"}),
    "an output": (field("Game", "theme"), {"type": "string"}),
    "an output that is always there": ("components schemas Game required", plus("draw")),
    "an output that is never null": (field("Game", "turn nullable"), GONE),
    "an input that may be null": (field("NewGameRequest", "players nullable"), True),
    "a wider range": (field("NewGameRequest", "players maximum"), 12),
    "a word": (field("Move", "type description"), lambda text: f"{text[:-1]}, `pass`."),
    "an error that no longer happens": (f"{GAMES} post responses 422", GONE),
}


@pytest.mark.parametrize("complaint", BREAKS)
def test_a_breaking_change_is_caught(complaint):
    assert breaking_changes(json.loads(RELEASED), edited(*BREAKS[complaint])) == [complaint]


@pytest.mark.parametrize("addition", GROWTH)
def test_the_schema_may_grow(addition):
    assert breaking_changes(json.loads(RELEASED), edited(*GROWTH[addition])) == []
