import json
import re
from datetime import timedelta

import pytest
from django.db.models import F

from config.lib.http.json import dumps
from games.limits import MAX_RECORD_MOVES
from games.models import Game, Move, Seat
from tests.client import refusal
from tests.games.replays.records import fixture, imported, long_record, random_record
from tests.games.tables import every_page, ok

GONE = object()


def changed(record, pointer, value):
    *path, last = (int(key) if key.isdigit() else key for key in pointer.split("/")[1:])
    part = record
    for key in path:
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return record


def exported_again(person, record):
    return ok(person.get(f"{imported(person, record)}/export"))


@pytest.mark.parametrize("seed", range(8))
def test_a_record_comes_back_as_it_went_in(ada, seed):
    assert exported_again(ada, random_record(seed)) == random_record(seed)


@pytest.mark.parametrize("rule_set", ["classic", "wild", "royal"])
def test_a_record_of_the_first_release_gains_only_the_later_options_as_defaults(ada, rule_set):
    record = fixture(rule_set)
    defaults = next(it for it in ok(ada.get("/rule-sets"))["results"] if it["name"] == "classic")
    assert exported_again(ada, record) == record | {"rules": defaults["rules"] | record["rules"]}


def test_a_game_from_a_position_comes_back_too(finished, ada):
    record = ok(ada.get(f"{finished.path}/export"))
    assert (record["deck"], record["salt"], record["places"]) == (None, None, [1, 2])
    assert exported_again(ada, record) == record


def test_an_export_imports_although_the_clock_was_set_back(finished, ada):
    finished.row.moves.filter(version=2).update(at=F("at") - timedelta(hours=1))
    record = ok(ada.get(f"{finished.path}/export"))
    assert exported_again(ada, record) == record


@pytest.mark.parametrize(
    ("rule_set", "version", "places", "pile", "burned", "left"),
    [
        ("classic", 56, [1, 2], "6S", 49, "KS"),
        ("wild", 56, [2, 3, 1], "JS", 43, "9D 9H 2H 2S TS"),
        ("royal", 67, [1, 2, 3], "4C", 44, "AH 3D 4D 6H TS JS KS"),
    ],
)
def test_the_committed_records_end_the_same_for_ever(
    ada, rule_set, version, places, pile, burned, left
):
    view = ok(ada.post("/replays", fixture(rule_set)))
    loser = view["seats"][view["loser"]]
    assert (view["version"], view["end"], view["pile"]) == (version, "played_out", pile.split())
    assert [seat["place"] for seat in view["seats"]] == places
    assert (len(view["burned"]), loser["hand"] + loser["face_up"]) == (burned, left.split())


def test_an_import_is_a_finished_unrated_game_of_the_importer_alone(ada, bob, anonymous):
    path = imported(ada, fixture())
    view = ok(ada.get(path))
    assert (view["status"], view["imported"], view["rated"]) == ("finished", True, False)
    assert [(seat["name"], seat["user"]) for seat in view["seats"]] == [
        ("Ada", None),
        ("Bot 1", None),
    ]
    [row] = every_page(ada, "/games")
    assert (row["id"], row["imported"], row["you"]) == (view["id"], True, None)
    assert row["finished_at"] == fixture()["moves"][-1]["at"]
    assert refusal(bob.get(path)) == refusal(bob.post(f"{path}/share")) == "not_found"
    key = ok(ada.post(f"{path}/share"))["key"]
    assert ok(anonymous.get(f"{path}?key={key}")) == {**view, "host": None}


def reordered(value):
    if isinstance(value, dict):
        return {key: reordered(value[key]) for key in reversed(value)}
    return list(map(reordered, value)) if isinstance(value, list) else value


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "other key order": lambda text: json.dumps(reordered(json.loads(text))).encode(),
    "10h": lambda text: re.sub('"T([CDHS])"', lambda m: f'"10{m[1].lower()}"', text).encode(),
    "another zone": lambda text: re.sub(r'T19(:..:..)Z"', r'T21\1.5+02:00"', text).encode(),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_record_imports_the_same_however_it_was_saved(ada, saved):
    text = json.dumps(fixture("royal"), indent=2, ensure_ascii=False)
    file = SAVED[saved](text)
    assert file != text.encode()
    assert exported_again(ada, file) == exported_again(ada, fixture("royal"))


def test_salt_places_sources_and_times_are_optional(ada):
    record = fixture()
    del record["salt"], record["places"]
    for move in record["moves"]:
        del move["source"], move["at"]
    path = imported(ada, record)
    again = ok(ada.get(f"{path}/export"))
    assert (again["salt"], ok(ada.get(path))["deck_hash"], again["places"]) == (None, None, [1, 2])
    assert [move["source"] for move in again["moves"]] == [
        move["source"] for move in fixture()["moves"]
    ]


@pytest.mark.parametrize(
    ("pointer", "value", "named", "reason"),
    [
        ("/moves/2/move/cards", ["XR"], "/moves/2", "Move 3 .*Not in your hand: XR"),
        ("/moves/2", GONE, "/moves/2", "Move 3 .*not_your_turn"),
        ("/moves/2/seat", 5, "/moves/2", "Move 3 .*seats are 0 to 1"),
        ("/moves/2/source", "bot", "/moves/2", "seat 0 is a person"),
        ("/moves/1/source", "player", "/moves/1", "seat 1 is a bot"),
        ("/moves/2/at", "2020-01-01T00:00:00Z", "/moves/2", "earlier"),
        ("/moves/0/at", "0001-01-01T00:00:00+05:00", "/moves/0/at", "Move 1 .*years"),
        ("/moves/2/at", "2026-11-05T19:30:08", "/moves/2/at", "zone"),
        ("/moves/2/at", 5, "/moves/2/at", "Must be a time"),
        ("/moves/2/move/cards", ["1Z"], "/moves/2/move/cards/0", "Move 3 .*not a card"),
        ("/moves/2", None, "/moves/2", "Move 3 .*null"),
        ("/moves/2", [], "/moves/2", "Move 3 .*object"),
        ("/moves/55", GONE, "/moves", "not finished after its 55 moves"),
        ("/moves", [], "/moves", "not finished"),
        ("/moves", {}, "/moves", "list"),
        ("/deck/51", GONE, "/deck", "full 52 cards. Missing"),
        ("/deck/0", "XB", "/deck", "Too many: XB"),
        ("/deck", None, "/deck", "either a deck or a position"),
        ("/position", {"seats": [{"hand": ["2C"]}, {"hand": ["3C"]}]}, "/deck", "either"),
        ("/format", 2, "/format", "newer version"),
        ("/format", GONE, "/format", "required"),
        ("/places", [2, 1], "/places", r"places \[1, 2\]"),
        ("/salt", "pepper", "/salt", "hexadecimal"),
        ("/rules/powers/X", "skip", "/rules/powers/X", "wild"),
        ("/seats/0/name", "A\u202eda", "/seats/0/name", "control"),
        ("/seats/0/name", "a" * 41, "/seats/0/name", "40"),
        ("/seats/0/name", "Shithead", "/seats/0/name", "rude"),
        ("/seats/1", GONE, "/seats", "2"),
        ("/winner", 0, "/winner", "Unknown"),
    ],
)
def test_a_wrong_record_is_refused_with_the_place_and_reason(ada, pointer, value, named, reason):
    response = ada.post("/replays", changed(fixture(), pointer, value))
    assert refusal(response) == f"invalid {named}"
    assert re.search(reason, response.json()["detail"])
    assert [model.objects.count() for model in (Game, Seat, Move)] == [0, 0, 0]


def test_the_first_bad_move_is_the_one_named(ada):
    record = changed(changed(fixture(), "/moves/9/move", "?"), "/moves/2/move/cards", ["XR"])
    assert refusal(ada.post("/replays", record)) == "invalid /moves/2"


def test_a_move_after_the_end_is_refused(ada):
    record = fixture()
    record["moves"].append({"seat": 1, "move": {"type": "resign"}})
    assert refusal(ada.post("/replays", record)) == "invalid /moves/56"


def test_a_later_format_is_refused_before_its_new_fields(ada):
    assert refusal(ada.post("/replays", {"format": 2, "rounds": []})) == "invalid /format"


@pytest.mark.parametrize(("encoding", "size"), [("utf-8", 999), ("utf-16", 999), ("cp1252", None)])
def test_a_cut_off_or_misencoded_file_is_malformed(ada, encoding, size):
    file = json.dumps(fixture("wild"), ensure_ascii=False).encode(encoding)[:size]
    assert refusal(ada.post("/replays", file)) == "malformed"


def test_an_empty_file_is_called_empty(ada):
    assert ada.post("/replays", b"\r\n").json()["detail"] == "The record is empty."


def test_the_longest_record_imports_and_no_longer_one(ada, settings):
    record = long_record(MAX_RECORD_MOVES)
    assert ok(ada.post("/replays", record))["version"] == MAX_RECORD_MOVES
    record["moves"].append(record["moves"][-1])
    assert refusal(ada.post("/replays", record)) == "invalid /moves"
    assert refusal(ada.post("/replays", b" " * (settings.MAX_BODY_BYTES + 1))) == "too_large"


def test_an_export_within_the_move_limit_is_within_the_body_limit(settings):
    record = random_record(7)
    widest = {"source": "autopilot", "move": {"type": "match", "cards": ["2C"] * 8}}
    record["moves"] = [record["moves"][0] | widest] * MAX_RECORD_MOVES
    assert len(dumps(record)) < settings.MAX_BODY_BYTES


def test_imports_are_rate_limited(ada, rates):
    rates(imports=1)
    imported(ada, fixture())
    assert refusal(ada.post("/replays", fixture())) == "rate_limited"
