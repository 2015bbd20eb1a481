import pytest

from games.engine.powers import Power
from games.engine.rules import OPTIONS
from games.models import Game
from tests.client import refusal
from tests.games.tables import Table, ok, position, seat


def test_rule_sets_need_no_token_and_describe_every_power(anonymous):
    rule_sets = {row["name"]: row for row in ok(anonymous.get("/rule-sets"))["results"]}
    assert list(rule_sets) == ["classic", "wild", "royal", "pub", "vandtia"]
    assert rule_sets["classic"]["rules"]["powers"] == {"2": "reset", "T": "burn"}
    assert "".join(rule_sets["royal"]["order"]) == "A23456789T"
    described = {
        power["power"]
        for row in rule_sets.values()
        for power in row["powers"] + row["second_powers"]
        if power["description"]
    }
    options = ok(anonymous.get("/rule-sets"))["options"]
    offered = {it["value"] for it in options[0]["values"] if it["description"]}
    assert offered == set(Power)
    assert offered - described == {"mimic", "attack", "high_or_low", "name_next"}


def test_every_field_is_optional(ada):
    response = ada.post("/games")
    view = response.json()
    assert response.status_code == 201
    assert response["Location"] == f"/api/v1/games/{view['id']}"
    expected = {
        "status": "lobby",
        "version": 0,
        "host": ada.id,
        "rule_set": "classic",
        "turn_seconds": 86400,
        "pace_seconds": 1.5,
        "public": False,
        "practice": False,
        "you": 0,
        "turn": None,
        "my_turn": False,
        "deadline": None,
        "deck_hash": None,
        "legal_moves": [],
    }
    assert {name: view[name] for name in expected} == expected
    assert [taken["name"] for taken in view["seats"]] == ["Ada", None]
    assert list(view["rules"]) == list(OPTIONS)


def test_null_counts_as_absent(ada):
    body = dict.fromkeys(["rule_set", "bots", "players", "turn_seconds", "position"])
    view = ok(ada.post("/games", body | {"rules": {"powers": None, "decks": None}}))
    assert view["rules"] == ok(ada.post("/games"))["rules"]


def test_a_table_of_bots_is_dealt_at_once(ada):
    view = ok(ada.post("/games", {"bots": ["easy", "normal"]}))
    assert (view["status"], view["version"], view["my_turn"]) == ("setup", 0, True)
    assert {(s["name"], s["bot"]) for s in view["seats"]} == {
        ("Ada", None),
        ("Bot 1", "easy"),
        ("Bot 2", "normal"),
    }
    assert view["draw_count"] == 52 - 27


def test_house_rules_override_options_and_replace_the_powers_whole(ada):
    changes = {"powers": {" 10": "reset", "x": "burn"}, "match_drawn": False}
    rules = ok(ada.post("/games", {"rule_set": "royal", "rules": changes}))["rules"]
    assert rules["powers"] == {"T": "reset", "X": "burn"}
    assert (rules["match_drawn"], rules["skips_stack"]) == (False, True)


@pytest.mark.parametrize(("players", "decks"), [(5, 1), (6, 2), (9, 2)])
def test_six_or_more_players_get_two_packs(ada, players, decks):
    assert ok(ada.post("/games", {"players": players}))["rules"]["decks"] == decks


def test_a_position_starts_without_deal_or_set_up(ada):
    start = position(seat("5h 10♣", "KD", "2C"), "9S", pile="3C", direction=-1, inverted=True)
    view = ok(ada.post("/games", {"position": start, "bots": ["easy"]}))
    assert (view["status"], view["you"], view["turn"]) == ("playing", 0, 0)
    assert (view["practice"], view["deck_hash"]) == (True, None)
    assert (view["direction"], view["inverted"], view["pile"]) == (-1, True, ["3C"])
    mine = view["seats"][0]
    assert (mine["hand"], mine["face_up"], mine["face_down"]) == (["5H", "TC"], ["KD"], [0])


def test_a_position_sets_the_number_of_seats_and_keeps_the_lobbys_order(ada, bob, cy):
    start = {"seats": [{"hand": [card]} for card in ("3C", "4C", "5C", "6C")]}
    table = Table(ada, bob, cy, position=start, bots=["easy"])
    assert [s["name"] for s in table.view()["seats"]] == ["Ada", "Bob", "Cy", "Bot 1"]


def test_two_packs_hold_each_card_twice(ada):
    assert ok(ada.post("/games", {"position": position("3C", "3C"), "rules": {"decks": 2}}))


ALL_WILD = dict.fromkeys("23456789TJQK", "reset")


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"rule_set": "poker"}, "/rule_set"),
        ({"ruleset": "royal"}, "/ruleset"),
        ({"rules": {"skips_stak": True}}, "/rules/skips_stak"),
        ({"rules": []}, "/rules"),
        ({"rules": {"match_drawn": "yes"}}, "/rules/match_drawn"),
        ({"rules": {"first_player": "me"}}, "/rules/first_player"),
        ({"rules": {"decks": 3}}, "/rules/decks"),
        ({"rules": {"decks": 1}, "players": 6}, "/rules/decks"),
        ({"rules": {"powers": ["burn"]}}, "/rules/powers"),
        ({"rules": {"powers": {"1": "burn"}}}, "/rules/powers/1"),
        ({"rules": {"powers": {"2": "explode"}}}, "/rules/powers/2"),
        ({"rules": {"powers": {"2": None}}}, "/rules/powers/2"),
        ({"rules": {"powers": {"T": "burn", "10": "skip"}}}, "/rules/powers/10"),
        ({"rules": {"powers": {"X": "skip"}}}, "/rules/powers/X"),
        ({"rules": {"powers": {"2": "recycle", "3": "recycle"}}}, "/rules/powers"),
        ({"rules": {"powers": ALL_WILD}}, "/rules/powers"),
        ({"bots": ["grandmaster"]}, "/bots/0"),
        ({"bots": "easy"}, "/bots"),
        ({"bots": ["easy"] * 9}, "/bots"),
        ({"bots": ["easy", "easy"], "players": 2}, "/bots"),
        ({"players": 1}, "/players"),
        ({"players": 10}, "/players"),
        ({"players": "3"}, "/players"),
        ({"turn_seconds": 4}, "/turn_seconds"),
        ({"turn_seconds": 14 * 86400 + 1}, "/turn_seconds"),
        ({"pace_seconds": -0.1}, "/pace_seconds"),
        ({"pace_seconds": 10.5}, "/pace_seconds"),
        ({"public": 1}, "/public"),
        ({"position": {}}, "/position/seats"),
        ({"position": {"seats": [None, None]}}, "/position/seats/0 /position/seats/1"),
        ({"position": position("3C")}, "/position/seats"),
        ({"position": position("3C", "4C"), "players": 3}, "/players"),
        ({"position": position("3C", "")}, "/position/seats/1"),
        ({"position": position("3C", "1Z")}, "/position/seats/1/hand/0"),
        ({"position": position("3C", "4C", pile="5C 3c")}, "/position/pile/1"),
        ({"position": position("3C", "XR")}, "/position/seats/1/hand/0"),
        ({"position": position("3C", seat(face_up="4C 5C 6C 7C"))}, "/position/seats/1/face_up"),
        (
            {"position": position(seat(face_down="4C 5C 6C 7C"), "3C")},
            "/position/seats/0/face_down",
        ),
        ({"position": position("3C 4C 5C", "6C", draw="7C")}, "/position/seats/1/hand"),
        ({"position": position("3C", "4C", turn=2)}, "/position/turn"),
        ({"position": position("3C", "4C", direction=0)}, "/position/direction"),
        ({"position": position("3C", "4C", burned=[])}, "/position/burned"),
    ],
)
def test_bad_input_names_the_field_and_opens_nothing(ada, body, pointer):
    assert refusal(ada.post("/games", body)) == f"invalid {pointer}"
    assert not Game.objects.exists()


def test_an_idempotency_key_makes_a_retry_answer_with_the_same_game(ada, bob):
    key = {"Idempotency-Key": "k1"}
    first = ada.post("/games", {"players": 3, "public": True}, headers=key)
    retry = ada.post("/games", {"public": True, "players": 3}, headers=key)
    assert (retry.status_code, retry.json()) == (201, first.json())
    assert refusal(ada.post("/games", {"players": 4}, headers=key)) == "key_reused"
    assert ok(bob.post("/games", {"players": 4}, headers=key))["id"] != first.json()["id"]
    assert Game.objects.count() == 2


@pytest.mark.parametrize("key", ["k" * 256, "clé", "a\0b"])
def test_an_unusable_idempotency_key_is_refused(ada, key):
    response = ada.post("/games", headers={"Idempotency-Key": key})
    assert refusal(response) == "invalid /Idempotency-Key"


def test_cancelling_tables_does_not_let_a_user_open_them_without_limit(ada, bob, rates):
    rates(new_tables=2)
    for _ in range(2):
        ada.post(f"/games/{ada.post('/games', {}).json()['id']}/leave")
    assert refusal(ada.post("/games", {})) == "rate_limited"
    assert refusal(ada.post("/games/quick", {})) == "rate_limited"
    assert Game.objects.count() == 2
    assert bob.post("/games", {}).status_code == 201
