"""A rematch as its players see it, and what its first caller may change."""

from dataclasses import replace
from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import ChoiceField, FloatField
from config.lib.refusals import invalid
from games import limits
from games.actions.tables import Terms
from games.api.serializers.autopilot import starting_autopilot_field
from games.api.serializers.clocks import ClockRequest, change_clock, on_absence_field, read_clock
from games.api.serializers.rules import RuleChangesSerializer, read_rules
from games.api.serializers.tables import InviteSerializer
from games.engine.errors import Invalid
from games.engine.position import check_position
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import Rules
from games.models import OnAbsence


class RematchSerializer(InviteSerializer):
    """A game's rematch, for a player of that game."""

    rulebook = None
    open_seats = serializers.IntegerField(help_text="Those that the caller could take.")
    seated = serializers.BooleanField(help_text="The caller has a seat there.")


class RematchRequest(ClockRequest):
    """Whatever is absent stays as in the last game."""

    rule_set = ChoiceField(
        list(RULE_SETS), required=False, help_text="It drops the last game's house rules."
    )
    rules = RuleChangesSerializer(required=False)
    on_absence = on_absence_field()
    starting_autopilot = starting_autopilot_field()
    pace_seconds = FloatField(required=False, min_value=0, max_value=limits.MAX_PACE_SECONDS)


def change_terms(body: dict[str, Any], last: Terms) -> Terms:
    """Apply a `RematchRequest` to the last game's terms."""
    terms = replace(last, **{**body, **_clock(body, last), "rules": _rules(body, last)})
    unchanged = (terms.rule_set, terms.rules) == (last.rule_set, last.rules)
    standard = unchanged or terms.rules == house_rules(terms.rule_set, terms.players)
    return replace(terms, rated=last.rated and standard and terms.on_absence != OnAbsence.STAND_IN)


def _clock(body: dict[str, Any], last: Terms) -> dict[str, Any]:
    if "clock" in body:
        return read_clock(body)
    return change_clock(body, last.time, last.clock)


def _rules(body: dict[str, Any], last: Terms) -> Rules:
    if "rule_set" not in body and "rules" not in body:
        return last.rules
    kept = {} if "rule_set" in body else last.rules.to_dict()
    if last.rules.decks == last.rules.decks_needed(last.players):
        kept.pop("decks", None)  # Nobody chose it, so it follows the size of the deal.
    rule_set = body.get("rule_set", last.rule_set)
    rules = read_rules(rule_set, last.players, kept | body.get("rules", {}))
    pointer = "/rules" if "rules" in body else "/rule_set"
    if last.frame and rules != last.rules:
        raise invalid(
            pointer, "Practice from a frame keeps the rules that led to it.", "not_allowed"
        )
    if last.position:
        try:
            check_position(rules, last.position)
        except Invalid as error:
            detail = f"The game's position does not fit these rules. {error.detail}"
            raise invalid(pointer, detail, "invalid_position") from None
    return rules
