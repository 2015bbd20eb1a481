"""The one reader of records. `shithead replay` uses it too, so it imports no model."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from rest_framework import serializers

from accounts.names import MAX_NAME, validate_recorded_name
from config.lib.http.json import loads
from config.lib.http.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    ListField,
    RequestSerializer,
    read,
)
from config.lib.refusals import Refusal, check_at_most, invalid
from games.api.serializers.cards import CardsField
from games.api.serializers.engine_errors import reading
from games.api.serializers.moves import MoveSerializer
from games.api.serializers.positions import PositionSerializer
from games.api.serializers.rules import RuleChangesSerializer, read_rules
from games.api.serializers.times import TimeField
from games.bots import LEVELS
from games.engine import FORMAT
from games.engine.deal import check_deck
from games.engine.errors import Invalid
from games.engine.history import Source
from games.engine.legal import check_shape
from games.engine.moves import Move
from games.engine.position import check_position
from games.engine.record import EXTERNAL, Occupant, Record, Step, bad_move, last_of
from games.engine.rule_sets import RULE_SETS
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from games.engine.start import EarlierMove
from games.limits import MAX_RECORD_MOVES


class RecordSeatSerializer(RequestSerializer):
    name = CharField(required=False, max_length=MAX_NAME, validators=[validate_recorded_name])
    bot = ChoiceField(
        [*LEVELS, EXTERNAL],
        required=False,
        allow_null=True,
        help_text="The level, if a bot sat here, or `external` for a bot account.",
    )


class RecordMoveSerializer(RequestSerializer):
    seat = IntegerField(min_value=0, max_value=MAX_PLAYERS - 1)
    source = ChoiceField(  # type: ignore[assignment]
        list(Source), required=False, help_text="`bot` for a seat with a level, and for no other."
    )
    at = TimeField(required=False, help_text="Never earlier than the move before.")
    move = MoveSerializer()


class EarlierMoveSerializer(RequestSerializer):
    seat = IntegerField(min_value=0, max_value=MAX_PLAYERS - 1)
    move = MoveSerializer()


class _UnreadMoves(ListField):
    """Leaves the moves to be read one by one, so that the first bad one is the one named."""

    child = RecordMoveSerializer()

    def run_child_validation(self, data: Any) -> Any:
        self.max_length = MAX_RECORD_MOVES
        return self.check_length(data)


class GameRecordSerializer(RequestSerializer):
    """A finished game. It has either a `deck` or a `position`."""

    as_sent = ("position",)
    format = IntegerField(min_value=1, help_text="Rises when a fix changes what a move does.")
    rule_set = ChoiceField(list(RULE_SETS))
    rules = RuleChangesSerializer(required=False)
    seats: serializers.ListSerializer[Any] = serializers.ListSerializer(
        child=RecordSeatSerializer(), min_length=MIN_PLAYERS, max_length=MAX_PLAYERS
    )
    deck = CardsField(required=False, allow_null=True, help_text="The full pack, top first.")
    salt = CharField(required=False, allow_null=True, help_text="32 hex digits, for `deck_hash`.")
    position = PositionSerializer(required=False, allow_null=True)
    earlier_moves = ListField(
        child=EarlierMoveSerializer(),
        required=False,
        max_length=MAX_RECORD_MOVES,
        help_text="For practice from a frame: the moves that led to it from the deck or position.",
    )
    moves = _UnreadMoves()
    places = serializers.ListField(
        child=IntegerField(), required=False, max_length=MAX_PLAYERS, help_text="By seat."
    )
    abandoned = BooleanField(required=False, help_text="Only in a game that everybody left.")

    def validate_salt(self, salt: str) -> str:
        if not re.fullmatch("[0-9a-fA-F]{32}", salt):
            raise serializers.ValidationError("Must be 32 hexadecimal digits.")
        return salt.lower()


def read_record(file: bytes) -> Record:
    """A record that has been checked move by move, or a `Refusal`."""
    data = _parse(file)
    if not data:
        raise invalid("", "The record is empty.", "empty")
    # Before all else, as a later format may have fields that this one does not know.
    if isinstance(given := data.get("format"), int | float):
        detail = f"This record has format {given}, and this version reads up to {FORMAT}."
        check_at_most("/format", given, FORMAT, f"{detail} It needs a newer version.")
    fields = read(GameRecordSerializer(), data)
    record = _without_moves(fields)
    moves, unreadable = _read_moves(fields["moves"], record.rules)
    earlier = [EarlierMove.from_dict(move) for move in fields.get("earlier_moves", ())]
    record = replace(record, earlier_moves=earlier, moves=list(_steps(moves, record.seats)))
    with reading("", "invalid_record"):
        if unreadable:
            last_of(record.snapshots())  # An earlier move may be against the rules.
            raise unreadable
        record.check()
    return record


def _parse(file: bytes) -> dict[str, Any]:
    """Editors and shells on Windows add a byte-order mark, or save as UTF-16. `json` reads both."""
    try:
        data = json.loads(file)
    except UnicodeError:
        detail = "The record is cut off, or is not Unicode text. Save it as UTF-8."
        raise Refusal("malformed", detail) from None
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and not error.doc.strip():
            return {}
        raise Refusal("malformed", f"The body is not JSON: {error}.") from None
    return loads(json.dumps(data).encode())  # This applies the limits of every body.


def _without_moves(fields: dict[str, Any]) -> Record:
    seats = [
        Occupant(seat.get("name", f"Seat {number}"), seat.get("bot"))
        for number, seat in enumerate(fields["seats"])
    ]
    deck, salt, position = fields.get("deck") or None, fields.get("salt"), fields.get("position")
    rules = read_rules(fields["rule_set"], len(seats), fields.get("rules"))
    rules = replace(rules, format=fields["format"])
    if deck and not position:
        with reading("/deck", "invalid_deck"):
            check_deck(rules, deck)
    elif position and not deck:
        if salt:
            raise invalid(
                "/salt", "A game from a position has no deck, and so no salt.", "not_allowed"
            )
        if len(position["seats"]) != len(seats):
            raise invalid(
                "/position/seats",
                f"The record has {len(seats)} seats.",
                "wrong_count",
                count=len(seats),
            )
        with reading("/position", "invalid_position"):
            check_position(rules, position)
    else:
        raise invalid("/deck", "A record has either a deck or a position.", "one_of")
    return Record(
        rule_set=fields["rule_set"],
        rules=rules,
        seats=seats,
        deck=deck,
        salt=salt,
        position=position,
        moves=[],
        places=fields.get("places") or None,
        abandoned=fields.get("abandoned", False),
    )


def _read_moves(unread: list[Any], rules: Rules) -> tuple[list[dict[str, Any]], Invalid | None]:
    """The moves up to the first that is unreadable, and what is wrong with that one."""
    reader = RecordMoveSerializer()
    moves: list[dict[str, Any]] = []
    for index, move in enumerate(unread):
        try:
            step = read(reader, move)
            with reading("/move", "invalid_record"):
                check_shape(rules, Move.from_dict(step["move"]))
            moves.append(step)
        except Refusal as refusal:
            pointer, detail, *_ = refusal.errors[0]
            return moves, bad_move(index, detail, pointer)
    return moves, None


def _steps(moves: list[dict[str, Any]], seats: Sequence[Occupant]) -> Iterator[Step]:
    """A move without a time takes that of the move before it, else the first given, else now."""
    bots = {number for number, seat in enumerate(seats) if seat.level}
    now = datetime.now(UTC).replace(microsecond=0)
    at = next((move["at"] for move in moves if "at" in move), now)
    for move in moves:
        at = move.get("at", at)
        source = move.get("source", Source.BOT if move["seat"] in bots else Source.PLAYER)
        yield Step(move["seat"], Move.from_dict(move["move"]), Source(source), at)
