"""What each power is. The engine and the bots act on its traits, and not on its name."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Power(StrEnum):
    RESET = "reset"
    BURN = "burn"
    INVISIBLE = "invisible"
    VENGEANCE = "vengeance"
    LOWER = "lower"
    SKIP = "skip"
    REVERSE = "reverse"
    INVERT = "invert"
    RECYCLE = "recycle"
    AGAIN = "again"
    MIMIC = "mimic"
    ATTACK = "attack"
    HIGH_OR_LOW = "high_or_low"
    NAME_NEXT = "name_next"


@dataclass(frozen=True, slots=True)
class Traits:
    # A wild card goes on anything and is outside the order. 0 means not wild, and 1 to 4 says how
    # much the bots value it.
    wild: int = 0

    # These say how the card fits. `pile.py` applies them.
    see_through: bool = False
    next_must_be_lower: bool = False
    fits_when_inverted: bool = False
    wraps_round: bool = False  # It is the weakest rank, and it also goes on the highest.
    attacks: bool = False  # Few cards go on it, and it leaves the game when the pile is taken.

    # These say what the card does when laid. `play.py` and `bots/kernel/play.py` both apply them.
    burns: bool = False
    avenges: bool = False
    reverses: bool = False
    inverts: bool = False
    skips: bool = False
    goes_again: bool = False

    # These ask the player a question, as `avenges` does. `questions.py` has the answers.
    mimics: bool = False
    calls: bool = False
    names_next: bool = False


PLAIN = Traits()

POWERS = {
    Power.RESET: Traits(wild=1),
    Power.BURN: Traits(wild=3, burns=True),
    Power.INVISIBLE: Traits(wild=2, see_through=True),
    Power.VENGEANCE: Traits(wild=4, avenges=True),
    Power.LOWER: Traits(next_must_be_lower=True),
    Power.SKIP: Traits(skips=True),
    Power.REVERSE: Traits(reverses=True),
    Power.INVERT: Traits(fits_when_inverted=True, inverts=True),
    Power.RECYCLE: Traits(wraps_round=True),
    Power.AGAIN: Traits(goes_again=True),
    Power.MIMIC: Traits(wild=4, mimics=True),
    Power.ATTACK: Traits(wild=2, attacks=True),
    Power.HIGH_OR_LOW: Traits(calls=True),
    Power.NAME_NEXT: Traits(names_next=True),
}

WILD_POWERS = frozenset(power for power, traits in POWERS.items() if traits.wild)
SECOND_POWERS = (Power.AGAIN, Power.SKIP, Power.REVERSE)


def combine(first: Traits, second: Traits) -> Traits:
    """The traits of a rank with two powers. The second adds only what the card does when laid."""
    return replace(
        first,
        goes_again=first.goes_again or second.goes_again,
        skips=first.skips or second.skips,
        reverses=first.reverses or second.reverses,
    )
