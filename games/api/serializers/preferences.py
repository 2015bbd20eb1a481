from datetime import time
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from rest_framework import serializers

from config.lib.http.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    RequestSerializer,
)
from games.limits import MAX_QUIET_HOURS
from games.models import Autopilot, Preferences, PushType

_MUTABLE = [type for type in PushType.values if type != PushType.TEST]
_TIME_OF_DAY = serializers.TimeField(input_formats=["%H:%M", "%H:%M:00", "%H.%M", "%I:%M %p"])


@cache
def _zones() -> dict[str, str]:
    """`localtime` is whatever zone the server has."""
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


class PreferencesRequest(RequestSerializer):
    """An empty string puts a text field back to its default."""

    time_zone = CharField(
        required=False, allow_blank=True, max_length=64, help_text="An IANA name, in any case."
    )
    quiet_from = CharField(
        required=False, allow_blank=True, max_length=16, help_text="Local time, such as 23:00."
    )
    quiet_hours = IntegerField(
        required=False, min_value=0, max_value=MAX_QUIET_HOURS, help_text="0 for none."
    )
    autopilot = ChoiceField(
        Autopilot.starting_modes(),
        required=False,
        allow_blank=True,
        help_text="The mode that the user's seat starts in, in a slow game.",
    )
    muted = CharField(
        required=False,
        allow_blank=True,
        max_length=255,
        help_text="Push types not to send, separated by commas.",
    )
    turn_mail = BooleanField(
        required=False, help_text="A daily mail about the games that need the user."
    )

    def validate_autopilot(self, mode: str) -> str:
        return mode or Preferences().autopilot

    def validate_time_zone(self, text: str) -> str:
        if zone := _zones().get(text.lower().replace(" ", "_") or Preferences().time_zone.lower()):
            return zone
        raise serializers.ValidationError(
            "Must be the IANA name of a time zone, such as Europe/Oslo.", "unknown_time_zone"
        )

    def validate_quiet_from(self, text: str) -> time:
        try:
            return _TIME_OF_DAY.to_internal_value(text or Preferences().quiet_from)
        except serializers.ValidationError:
            raise serializers.ValidationError("Must be a time of day, such as 23:00.") from None

    def validate_muted(self, text: str) -> str:
        types = set(text.lower().replace(",", " ").split())
        if not types <= set(_MUTABLE):
            raise serializers.ValidationError(
                f"Must be any of: {', '.join(_MUTABLE)}.", "invalid_choice"
            )
        return ",".join(type for type in _MUTABLE if type in types)


class PreferencesSerializer(serializers.Serializer[Any]):
    time_zone = serializers.CharField()
    quiet_from = serializers.CharField(help_text="Local time, as HH:MM.")
    quiet_hours = serializers.IntegerField()
    autopilot = ChoiceField(Autopilot.starting_modes())
    muted = serializers.CharField(allow_blank=True, help_text="Push types, separated by commas.")
    turn_mail = serializers.BooleanField()
