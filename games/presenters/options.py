"""Every option of a table in words, from which a client can draw a form.

The reader of records takes its fields from here, so this imports no model.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from games.engine.powers import SECOND_POWERS, Power
from games.engine.rules import (
    MAX_HAND_SIZE,
    MAX_ROW_SIZE,
    Chance,
    FirstPlayer,
    FourOfAKind,
    InvertLasts,
    Leads,
)
from games.presenters.powers import usual_description


class OptionType(StrEnum):
    BOOLEAN = "boolean"
    CHOICE = "choice"
    INTEGER = "integer"
    RANKS = "ranks"
    POWER_BY_RANK = "power_by_rank"
    RANKS_BY_RANK = "ranks_by_rank"


@dataclass(frozen=True)
class Option:
    type: OptionType
    label: str
    description: str
    values: Mapping[str, str] = field(default_factory=dict)  # A sentence for each.
    maximum: int | None = None  # Every number starts at 1.
    sentence: str = ""  # For a number or a list of ranks, with gaps to fill.


def _switch(label: str, on: str, off: str) -> Option:
    return Option(OptionType.BOOLEAN, label, on, {"true": on, "false": off})


_POWERS = {
    "powers": Option(
        OptionType.POWER_BY_RANK,
        "Powers",
        "The power on each rank. Giving the joker (X) one puts the jokers in the pack.",
        {power: usual_description(power) for power in Power},
    ),
    "second_powers": Option(
        OptionType.POWER_BY_RANK,
        "Second powers",
        "One more power for a rank that has one.",
        {power: usual_description(power) for power in SECOND_POWERS},
    ),
    "never_on": Option(
        OptionType.RANKS_BY_RANK,
        "Never goes on",
        "For a rank, the cards to beat that it may not go on, wild or not.",
        sentence="{cards} never go on {others}.",
    ),
    "also_on": Option(
        OptionType.RANKS_BY_RANK,
        "Also goes on",
        "For a rank, the cards to beat that it may go on besides, unless it never goes on them.",
        sentence="{cards} also go on {others}.",
    ),
    "mimic_ranks": Option(
        OptionType.RANKS,
        "A mimic stands for",
        "The ranks that a mimic card may stand for. With none, all but mimic and vengeance cards.",
        sentence="A mimic card may stand for {ranks}.",
    ),
    "invisible_repeats": _switch(
        "Invisible cards repeat",
        "An invisible card also acts as the card to beat does, if that makes a player miss a turn "
        "or turns the direction of play round.",
        "An invisible card does not repeat what the card beneath it did.",
    ),
    "skips_stack": _switch(
        "Skips add up",
        "Each skip card makes one player miss a turn.",
        "Skip cards laid together make only one player miss a turn.",
    ),
    "invert_lasts": Option(
        OptionType.CHOICE,
        "An inverted order lasts",
        "When an inverted order ends.",
        {
            InvertLasts.GAME: "An order that was turned over stays so until a card turns it back.",
            InvertLasts.PILE: (
                "An order that was turned over goes back as soon as the pile is cleared."
            ),
        },
    ),
}

_TURN = {
    "voluntary_pick_up": _switch(
        "Pick up at will",
        "You may pick up although a card fits.",
        "You may not pick up when you could play a card.",
    ),
    "auto_pick_up": _switch(
        "Automatic pick-up",
        "The pile is picked up for you when that is your only move.",
        "You pick up the pile yourself, even when that is your only move.",
    ),
    "match_drawn": _switch(
        "Match a drawn card",
        "A drawn card of the rank that you just played may follow it at once.",
        "A drawn card waits for your next turn.",
    ),
    "chance": Option(
        OptionType.CHOICE,
        "Take a chance",
        "When a player may try the draw pile's top card.",
        {
            Chance.NEVER: "Nobody may take a chance on the draw pile's top card.",
            Chance.STUCK: "When nothing fits, you may take a chance on the draw pile's top card.",
            Chance.ALWAYS: (
                "Unless the pile is empty, you may take a chance on the draw pile's top card, "
                "even when a card of yours fits."
            ),
        },
    ),
    "reveal_failed_flip": _switch(
        "Show a failed flip",
        "If you turn over a card that does not fit, everyone sees it.",
        "If you turn over a card that does not fit, only you see it.",
    ),
    "four_of_a_kind": Option(
        OptionType.CHOICE,
        "Four of a kind",
        "Which four cards of a rank burn the pile.",
        {
            FourOfAKind.TOGETHER: "Four of a kind burns the pile if nothing lies between them.",
            FourOfAKind.THROUGH_INVISIBLE: (
                "Four of a kind burns the pile, even with invisible cards between them."
            ),
            FourOfAKind.ONE_PLAY: "Four of a kind burns the pile only when laid in one move.",
            FourOfAKind.OFF: "Four of a kind does not burn the pile.",
        },
    ),
    "cut_in": _switch(
        "Cut in",
        "You may cut in out of turn to complete four of a kind.",
        "Nobody may cut in to complete four of a kind.",
    ),
    "face_up_pick_up": _switch(
        "Pick up a face-up card",
        "If you pick up on your turn while down to your face-up cards, you take one of them too.",
        "Your face-up cards stay put when you pick up.",
    ),
    "hand_with_face_up": _switch(
        "Hand and face-up cards together",
        "With nothing left to draw, your last hand cards may go with face-up ones of their rank.",
        "Hand and face-up cards never go together.",
    ),
    "face_up_singly": _switch(
        "Face-up cards singly",
        "A move uses at most one face-up card.",
        "Face-up cards of one rank may go together.",
    ),
    "after_burn": Option(
        OptionType.CHOICE,
        "After a burn",
        "Who leads after the pile burns.",
        {
            Leads.SAME: "Whoever burns the pile starts the next one.",
            Leads.NEXT: "After a burn, the next player starts a new pile.",
        },
    ),
    "after_pick_up": Option(
        OptionType.CHOICE,
        "After a pick-up",
        "Who leads after the pile is picked up.",
        {
            Leads.NEXT: "When someone picks up, the player after them starts a new pile.",
            Leads.SAME: "Whoever picks up the pile starts the next one.",
        },
    ),
}

_DEAL = {
    "decks": Option(
        OptionType.INTEGER,
        "Packs",
        "The number of packs. Six or more players need 2, and so does a large deal.",
        maximum=2,
        sentence="The game uses {count} pack{s}.",
    ),
    "row_size": Option(
        OptionType.INTEGER,
        "Cards in a row",
        "The face-down cards, and as many face up.",
        maximum=MAX_ROW_SIZE,
        sentence="Everyone gets {count} card{s} face down and {count} face up.",
    ),
    "hand_size": Option(
        OptionType.INTEGER,
        "Cards in hand",
        "The hand that is dealt, and drawn back to.",
        maximum=MAX_HAND_SIZE,
        sentence="Everyone gets a hand of {count} card{s}.",
    ),
    "start_card": _switch(
        "Start card", "The first undealt card starts the pile.", "The pile starts empty."
    ),
    "draws": _switch(
        "Draw pile",
        "The undealt cards are the draw pile.",
        "The undealt cards are put aside unseen, so nobody draws.",
    ),
    "swap": _switch(
        "Swap before play",
        "Before play, you choose which of your cards lie face up.",
        "Play starts at the deal, with no swapping.",
    ),
    "first_player": Option(
        OptionType.CHOICE,
        "Who leads",
        "Who makes the first move.",
        {
            FirstPlayer.FIRST_SEAT: "The first seat moves first.",
            FirstPlayer.LOWEST_CARD: "Whoever has the lowest card in hand moves first.",
            FirstPlayer.LOWEST_FACE_UP: "Whoever has the lowest card face up moves first.",
            FirstPlayer.LOWEST_DEALT: (
                "The lowest rank moves first: whoever was first dealt it face up, or else holds it."
            ),
        },
    ),
    "lead_lowest": _switch(
        "Lead the lowest",
        "The first play must be the lowest rank in that player's hand.",
        "The first play may be any card.",
    ),
}

GROUPS = {"powers": _POWERS, "turn": _TURN, "deal": _DEAL}
OPTION_WORDS = _POWERS | _TURN | _DEAL


def describe_options() -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "group": group,
            "label": option.label,
            "description": option.description,
            "type": option.type,
            "values": [
                {"value": value, "description": sentence}
                for value, sentence in option.values.items()
            ],
            "minimum": 1 if option.maximum else None,
            "maximum": option.maximum,
        }
        for group, options in GROUPS.items()
        for name, option in options.items()
    ]
