"""Each power in words. The rulebook, `differences` and the lists of powers all take them from here.

A power's words are a function of the table's rules, so that no other option makes them untrue.
"""

from collections.abc import Callable
from dataclasses import dataclass

from games.engine.cards import ALL_RANKS, Rank
from games.engine.events import EventType
from games.engine.moves import MoveType
from games.engine.pile import fits, is_barred
from games.engine.powers import POWERS, Power
from games.engine.rules import Leads, Rules
from games.presenters.ranks import PLURALS, all_of, any_of


@dataclass(frozen=True)
class PowerWords:
    effect: Callable[[Rules, Rank], str]  # That a wild card goes on anything is said for it.
    moves: tuple[MoveType, ...] = ()
    events: tuple[EventType, ...] = ()
    reasons: tuple[str, ...] = ()


def _always(words: str) -> Callable[[Rules, Rank], str]:
    return lambda rules, rank: words


def _reset(rules: Rules, rank: Rank) -> str:
    barred = [other for other in ranks_in_pack(rules) if not fits(rules, other, rank, False)]
    return f"Any card{f' but {all_of(barred)}' if barred else ''} may follow it."


def _burn(rules: Rules, rank: Rank) -> str:
    again = ", and you go again" if rules.after_burn == Leads.SAME else ""
    return f"The pile leaves the game{again}."


def _lower(rules: Rules, rank: Rank) -> str:
    higher = rules.order[rules.strength[rank] + 1 :]
    excepted = any(fits(rules, it, rank, inverted) for it in higher for inverted in (False, True))
    unless = "it is wild or another rule lets it" if excepted else "it is wild"
    return f"The card that goes on it must be equal or lower, unless {unless}."


def _invert(rules: Rules, rank: Rank) -> str:
    return (
        "The order turns over, so that equal or lower fits. While it is turned over, "
        f"this card {_goes_on(rules, rank)}, and turns it back."
    )


def _recycle(rules: Rules, rank: Rank) -> str:
    if is_barred(rules, rank, rules.order[-1]):
        return "This is the lowest rank."
    return "This is the lowest rank, but it may also go on the highest."


def _attack(rules: Rules, rank: Rank) -> str:
    answers = [other for other in ranks_in_pack(rules) if fits(rules, other, rank, False)]
    return _attack_answered_by(f"only {all_of(answers)} fit" if answers else "nothing fits")


def _attack_answered_by(fitting: str) -> str:
    return (
        f"It is an attack: while it is the card to beat, {fitting}. Whoever then takes the pile "
        "takes it without the attack cards, which leave the game. If they were all of it, that "
        "player has only lost the turn."
    )


def _high_or_low(rules: Rules, rank: Rank) -> str:
    return (
        "You say whether the card that goes on it must be higher or lower. Equal fits either way, "
        "unless another rule bars it."
    )


POWER_WORDS = {
    Power.RESET: PowerWords(_reset),
    Power.BURN: PowerWords(_burn, events=(EventType.BURNED,), reasons=("power",)),
    Power.INVISIBLE: PowerWords(_always("The card beneath it is still the one to beat.")),
    Power.VENGEANCE: PowerWords(
        _always(
            "It leaves the game, and you name an opponent, who picks up the pile. "
            "On an empty pile it only ends your turn."
        ),
        moves=(MoveType.TARGET,),
        events=(EventType.TARGETED, EventType.BURNED, EventType.PICKED_UP),
        reasons=("vengeance",),
    ),
    Power.LOWER: PowerWords(_lower),
    Power.SKIP: PowerWords(_always("The next player misses a turn."), events=(EventType.SKIPPED,)),
    Power.REVERSE: PowerWords(
        _always("The direction of play turns round."), events=(EventType.REVERSED,)
    ),
    Power.INVERT: PowerWords(_invert, events=(EventType.INVERTED,)),
    Power.RECYCLE: PowerWords(_recycle),
    Power.AGAIN: PowerWords(_always("You move again, on the same pile.")),
    Power.MIMIC: PowerWords(
        _always(
            "Stands for another rank, and fits only if that rank does. Laid with cards of one "
            "rank, it takes theirs. Laid alone, you say its rank. On the pile it is that rank in "
            "every way, and in a hand it is itself again."
        ),
        moves=(MoveType.CHOOSE,),
        events=(EventType.CHOSE,),
    ),
    Power.ATTACK: PowerWords(_attack, events=(EventType.BURNED,), reasons=("attack",)),
    Power.HIGH_OR_LOW: PowerWords(_high_or_low, (MoveType.CHOOSE,), (EventType.CHOSE,)),
    Power.NAME_NEXT: PowerWords(
        _always("You name the opponent who moves next, and play goes on from them."),
        moves=(MoveType.TARGET,),
        events=(EventType.TARGETED,),
    ),
}


def power_description(rules: Rules, rank: Rank, power: Power) -> str:
    """What the power does, to stand beside its card."""
    words = _what_it_does(rules, rank, power)
    return words[0].upper() + words[1:]


def power_sentence(rules: Rules, rank: Rank, power: Power) -> str:
    """The same with the card's name, to stand alone."""
    have = "have" if rules.power_of(rank) == power else "also have"
    each = "each " if POWERS[power].wild else ""
    words = _what_it_does(rules, rank, power)
    return f"{PLURALS[rank].capitalize()} {have} the {power.replace('_', ' ')} power: {each}{words}"


def usual_description(power: Power) -> str:
    """What the power does where no other option bears on it, for a form."""
    rank = ALL_RANKS[0]
    if power == Power.ATTACK:  # At a table, the ranks that answer it are named.
        return f"Goes on anything. {_attack_answered_by('only attack and invisible cards fit')}"
    return power_description(Rules({rank: power}), rank, power)


def ranks_in_pack(rules: Rules) -> list[Rank]:
    return [rank for rank in ALL_RANKS if rank in rules.strength]


def ranks_to_beat(rules: Rules) -> list[Rank]:
    """The ranks that can be the card to beat. A rule about going on any other never applies."""
    return [rank for rank in ranks_in_pack(rules) if not rules.traits_of(rank).see_through]


def _what_it_does(rules: Rules, rank: Rank, power: Power) -> str:
    effect = POWER_WORDS[power].effect(rules, rank)
    if POWERS[power].wild and not POWERS[power].mimics:
        return f"{_goes_on(rules, rank)}. {effect}"
    return effect[0].lower() + effect[1:]


def _goes_on(rules: Rules, rank: Rank) -> str:
    """For a wild card, or for one that fits on anything while the order is turned over."""
    barred = [other for other in ranks_to_beat(rules) if not fits(rules, rank, other, True)]
    if barred == ranks_to_beat(rules):
        return "fits only when there is no card to beat"
    return f"goes on anything but {any_of(barred)}" if barred else "goes on anything"
