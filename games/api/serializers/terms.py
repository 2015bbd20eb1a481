from rest_framework import serializers

from config.lib.http.serializers import ChoiceField
from games.api.serializers.clocks import ClockSerializer
from games.api.serializers.rules import RulesSerializer
from games.clock.named import CLOCKS
from games.models import Autopilot, OnAbsence


class TermsSerializer(ClockSerializer):
    clock = ChoiceField(list(CLOCKS), allow_null=True, help_text="Its name, if it has one.")
    on_absence = ChoiceField(OnAbsence.values)
    starting_autopilot = ChoiceField(Autopilot.starting_modes())
    rules = RulesSerializer()
    pace_seconds = serializers.FloatField()
    practice = serializers.BooleanField(
        help_text="It started from a position, a frame or a seed, so its host may know every card."
    )
