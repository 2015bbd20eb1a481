"""What may go on the pile. All of it is public, so bots may ask too."""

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


def must_play(rules: Rules, to_beat: Card | None, inverted: bool) -> MustPlay:
    if to_beat is None or rules.is_wild(to_beat):
        return MustPlay.ANY
    if inverted or rules.traits_of(to_beat).next_must_be_lower:
        return MustPlay.LOWER
    return MustPlay.HIGHER


def fits(rules: Rules, rank: Rank, to_beat: Card | None, inverted: bool) -> bool:
    if to_beat is None:
        return True
    if is_barred(rules, rank, to_beat):
        return False
    if rank in rules.also_on and rank_of(to_beat) in rules.also_on[rank]:
        return True
    need = must_play(rules, to_beat, inverted)
    if need == MustPlay.ANY or rules.is_wild(rank):
        return True
    traits = rules.traits_of(rank)
    if traits.fits_when_inverted and inverted:
        return True
    if traits.wraps_round and rank_of(to_beat) == rules.order[-1]:
        return True
    lead = rules.strength[rank] - rules.strength[rank_of(to_beat)]
    return lead <= 0 if need == MustPlay.LOWER else lead >= 0


@lru_cache(maxsize=1024)  # Every view lists them.
def fitting_ranks(rules: Rules, to_beat: Card | None, inverted: bool) -> tuple[Rank, ...]:
    return tuple(rank for rank in rules.strength if fits(rules, rank, to_beat, inverted))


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
    # Vengeance cards never land on the pile, so they cannot join a start card of their rank.
    return {rank_of(card) for card in ends if not rules.traits_of(card).avenges}


def _ends_in_a_run(pile: Sequence[Card]) -> bool:
    top = pile[-RUN_THAT_BURNS:]
    return len(top) == RUN_THAT_BURNS and len({rank_of(card) for card in top}) == 1
