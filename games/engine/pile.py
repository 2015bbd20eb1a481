"""What may go on the pile. All of it is public, so bots may ask too.

A pile is given as it counts, so with a rank in place of each mimic card. `called` is the choice
that was made for the card to beat, if it asked for one.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from games.engine.cards import Card, Rank, rank_of
from games.engine.rules import RUN_THAT_BURNS, FourOfAKind, Rules


class MustPlay(StrEnum):
    ANY = "any"
    HIGHER = "higher"
    LOWER = "lower"


def card_to_beat(rules: Rules, pile: Sequence[Card]) -> Card | None:
    return next((card for card in reversed(pile) if not rules.traits_of(card).see_through), None)


def must_play(
    rules: Rules, to_beat: Card | None, inverted: bool, called: MustPlay | None = None
) -> MustPlay:
    if to_beat is None or rules.is_wild(to_beat):
        return MustPlay.ANY
    traits = rules.traits_of(to_beat)
    if traits.calls and called:
        return called
    return MustPlay.LOWER if inverted or traits.next_must_be_lower else MustPlay.HIGHER


def fits(
    rules: Rules, rank: Rank, to_beat: Card | None, inverted: bool, called: MustPlay | None = None
) -> bool:
    if to_beat is None:
        return True
    if is_barred(rules, rank, to_beat):
        return False
    traits = rules.traits_of(rank)
    if traits.mimics:
        return any(fits(rules, other, to_beat, inverted, called) for other in rules.mimicked)
    if rank in rules.also_on and rank_of(to_beat) in rules.also_on[rank]:
        return True
    if rules.traits_of(to_beat).attacks:
        return traits.attacks or traits.see_through
    need = must_play(rules, to_beat, inverted, called)
    if need == MustPlay.ANY or traits.wild:
        return True
    if traits.fits_when_inverted and inverted:
        return True
    if traits.wraps_round and rank_of(to_beat) == rules.order[-1]:
        return True
    lead = rules.strength[rank] - rules.strength[rank_of(to_beat)]
    return lead <= 0 if need == MustPlay.LOWER else lead >= 0


@lru_cache(maxsize=1024)  # Every view lists them.
def fitting_ranks(
    rules: Rules, to_beat: Card | None, inverted: bool, called: MustPlay | None = None
) -> tuple[Rank, ...]:
    return tuple(rank for rank in rules.strength if fits(rules, rank, to_beat, inverted, called))


def rank_laid(rules: Rules, cards: Sequence[Card]) -> Rank | None:
    """What cards that are laid together count as. None if they are all mimic cards."""
    return next((rank_of(card) for card in cards if rank_of(card) not in rules.mimics), None)


def attackers(rules: Rules, pile: Sequence[Card]) -> list[int]:
    """Where in the pile the attack cards are that no other rank has answered."""
    found: list[int] = []
    for index in reversed(range(len(pile))):
        traits = rules.traits_of(pile[index])
        if traits.attacks:
            found.insert(0, index)
        elif not traits.see_through:
            break
    return found


def is_barred(rules: Rules, rank: Rank, to_beat: Card) -> bool:
    return rank in rules.never_on and rank_of(to_beat) in rules.never_on[rank]


def makes_four(rules: Rules, pile: Sequence[Card], laid: int) -> bool:
    """Whether the pile burns as four of a kind, when one move has laid its top `laid` cards."""
    match rules.four_of_a_kind:
        case FourOfAKind.TOGETHER:
            return _ends_in_a_run(pile)
        case FourOfAKind.THROUGH_INVISIBLE:
            visible = [card for card in pile if not rules.traits_of(card).see_through]
            return _ends_in_a_run(pile) or _ends_in_a_run(visible)
        case FourOfAKind.ONE_PLAY:
            return laid >= RUN_THAT_BURNS
        case FourOfAKind.OFF:
            return False


def open_runs(rules: Rules, pile: Sequence[Card]) -> set[Rank]:
    """The ranks whose cards on the pile would count towards a four of a kind made now."""
    ends = list(pile[-1:])
    if rules.four_of_a_kind == FourOfAKind.THROUGH_INVISIBLE and (
        to_beat := card_to_beat(rules, pile)
    ):
        ends.append(to_beat)
    # Vengeance and mimic cards never land as themselves, so they cannot join a start card.
    ranks = {rank_of(card) for card in ends if not rules.traits_of(card).avenges}
    return ranks.difference(rules.mimics)


def _ends_in_a_run(pile: Sequence[Card]) -> bool:
    top = pile[-RUN_THAT_BURNS:]
    return len(top) == RUN_THAT_BURNS and len({rank_of(card) for card in top}) == 1
