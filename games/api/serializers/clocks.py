"""A table's clock, as it is asked for and as it is shown."""

from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import BooleanField, ChoiceField, IntegerField, RequestSerializer
from config.lib.refusals import invalid
from games import limits
from games.clock.named import CLOCKS, DEFAULT_CLOCK, TimeAllowed
from games.models import OnAbsence


class ClockRequest(RequestSerializer):
    # The schema gives no defaults, since generated clients would send them over a named clock's.
    clock = ChoiceField(
        list(CLOCKS),
        required=False,
        help_text="One of `clocks` in `/meta`. It fills in the rest. "
        f"`{DEFAULT_CLOCK}` by default, unless `turn_seconds` is given.",
    )
    turn_seconds = IntegerField(
        required=False,
        min_value=limits.MIN_TURN_SECONDS,
        max_value=limits.MAX_TURN_SECONDS,
        help_text="The time for each move.",
    )
    bank_seconds = IntegerField(
        required=False,
        min_value=0,
        max_value=limits.MAX_BANK_SECONDS,
        help_text="Each seat's time for turns that run over. None with only `turn_seconds`.",
    )
    pauses = BooleanField(
        required=False,
        help_text="A person's clock stands still in quiet hours and holidays. "
        "By default it does if a turn is an hour or more.",
    )


def on_absence_field() -> ChoiceField:
    return ChoiceField(
        OnAbsence.values,
        required=False,
        help_text="What the third missed turn in a row does to a seat. `resign` by default.",
    )


def read_clock(body: dict[str, Any]) -> dict[str, Any]:
    """Return `clock` and the fields of `TimeAllowed` for a new table."""
    if "clock" in body:
        return change_clock(body, CLOCKS[body["clock"]]) | {"clock": body["clock"]}
    if "turn_seconds" in body:
        return change_clock(body, TimeAllowed(body["turn_seconds"], 0, pauses=True))
    return change_clock(body, CLOCKS[DEFAULT_CLOCK], DEFAULT_CLOCK)


def change_clock(body: dict[str, Any], before: TimeAllowed, name: str = "") -> dict[str, Any]:
    """Apply the body's fields to a clock, which keeps its name only if they change nothing."""
    turn_seconds = body.get("turn_seconds", before.turn_seconds)
    slow = turn_seconds >= limits.SLOW_TURN_SECONDS
    turned_off = before.turn_seconds >= limits.SLOW_TURN_SECONDS and not before.pauses
    pauses = body.get("pauses", slow and not turned_off)
    if pauses and not slow:
        raise invalid(
            "/pauses",
            f"Pauses need a turn_seconds of {limits.SLOW_TURN_SECONDS} or more.",
            "not_allowed",
        )
    time = TimeAllowed(turn_seconds, body.get("bank_seconds", before.bank_seconds), pauses)
    return time._asdict() | {"clock": name if time == before else ""}


class ClockSerializer(serializers.Serializer[Any]):
    turn_seconds = serializers.IntegerField()
    bank_seconds = serializers.IntegerField(help_text="What each seat starts with.")
    pauses = serializers.BooleanField(help_text="Clocks stand still in quiet hours and holidays.")


class NamedClockSerializer(ClockSerializer):
    """One of the usual clocks."""

    name = ChoiceField(list(CLOCKS))
    waiting = serializers.IntegerField(help_text="People who wait for a quick match on it.")
    waiting_for_two = serializers.DictField(
        child=serializers.IntegerField(), help_text="Those at a table for two, by rule set."
    )
