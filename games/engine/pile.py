"""What may go on the pile. All of it is public, so bots may ask too."""

from collections.abc import Sequence
from enum import StrEnum

from games.engine.cards import Card, Rank, rank_of
from games.engine.rules import RUN_THAT_BURNS, Rules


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
    need = must_play(rules, to_beat, inverted)
    if to_beat is None or need == MustPlay.ANY or rules.is_wild(rank):
        return True
    traits = rules.traits_of(rank)
    if traits.fits_when_inverted and inverted:
        return True
    if traits.wraps_round and rank_of(to_beat) == rules.order[-1]:
        return True
    lead = rules.strength[rank] - rules.strength[rank_of(to_beat)]
    return lead <= 0 if need == MustPlay.LOWER else lead >= 0


def ends_in_a_run(pile: Sequence[Card]) -> bool:
    top = pile[-RUN_THAT_BURNS:]
    return len(top) == RUN_THAT_BURNS and len({rank_of(card) for card in top}) == 1
