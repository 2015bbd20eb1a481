"""A compiled copy of what `games.engine.legal` allows, as heaps of cards."""

from games.bots.kernel.heaps import Heap, count_of, one_of_each, only, weakest
from games.bots.kernel.jit import jit
from games.bots.kernel.layout import (
    ALWAYS,
    NEVER,
    OFF,
    ONE_PLAY,
    THROUGH_INVISIBLE,
    RulesRecord,
    Table,
)
from games.engine.rules import RUN_THAT_BURNS


@jit
def playable(table: Table, seat: int) -> Heap:
    heap: Heap = table.hand[seat] or table.face_up[seat]
    return heap


@jit
def fitting(table: Table, rules: RulesRecord, heap: Heap) -> Heap:
    return heap & what_fits(table, rules)


@jit
def what_fits(table: Table, rules: RulesRecord) -> Heap:
    mask: Heap = rules.fits[table.called, table.inverted, table.to_beat]
    return mask


@jit
def layable(table: Table, rules: RulesRecord) -> Heap:
    """For each rank, the most cards that the mover may lay now."""
    seat = table.mover
    hand: Heap = table.hand[seat]
    if seat != table.turn:
        cards = cut_in_cards(table, rules, seat)
        if seat == table.matcher and not count_of(cards, table.top):
            cards += table.matchable
        return cards
    if not hand:
        return fitting(table, rules, usable_face_up(table, rules, seat))
    rank = weakest(hand)
    if table.must_lead_lowest and hand & ~rules.wild:
        hand = only(hand, rank)
    if rules.hand_with_face_up and not table.draw_count and table.hand[seat] == only(hand, rank):
        hand += only(usable_face_up(table, rules, seat), rank)
    return fitting(table, rules, hand)


@jit
def may_lay(table: Table, rules: RulesRecord, rank: int, count: int) -> bool:
    """Whether the mover may lay just this many of a rank's `layable` cards."""
    if table.mover == table.turn:
        return True
    matches = table.mover == table.matcher and count <= count_of(table.matchable, rank)
    return matches or makes_four(table, rules, rank, count)


@jit
def usable_face_up(table: Table, rules: RulesRecord, seat: int) -> Heap:
    """For each rank, the most face-up cards that one move may use."""
    cards: Heap = table.face_up[seat]
    return one_of_each(cards) if rules.face_up_singly else cards


@jit
def cut_in_cards(table: Table, rules: RulesRecord, seat: int) -> Heap:
    """All the cards of each rank with which a seat could cut in."""
    cards = 0
    if rules.cut_in and table.pile and not table.question:
        held = fitting(table, rules, table.hand[seat] or usable_face_up(table, rules, seat))
        held &= ~rules.mimics
        for rank in (table.top, table.to_beat):
            if not rules.avenges[table.top] and makes_four(
                table, rules, rank, count_of(held, rank)
            ):
                cards |= only(held, rank)
            if rules.four_of_a_kind != THROUGH_INVISIBLE:
                break
    return cards


@jit
def makes_four(table: Table, rules: RulesRecord, rank: int, count: int) -> bool:
    """Whether laying these cards would burn the pile as four of a kind."""
    if rules.four_of_a_kind == THROUGH_INVISIBLE and rules.see_through[rank]:
        # The pile of a position may end in four already.
        return bool(max(count + run_under(table, rules, rank), table.visible_run) >= RUN_THAT_BURNS)
    return rules.four_of_a_kind != OFF and count + run_under(table, rules, rank) >= RUN_THAT_BURNS


@jit
def run_under(table: Table, rules: RulesRecord, rank: int) -> int:
    """How many cards of the pile would count towards four of this rank."""
    if rules.four_of_a_kind == ONE_PLAY:
        return 0
    if rules.four_of_a_kind == THROUGH_INVISIBLE and rank == table.to_beat:
        return int(table.visible_run)
    return int(table.run) if rank == table.top else 0


@jit
def may_take_a_chance(table: Table, rules: RulesRecord, stuck: bool) -> bool:
    if rules.chance == NEVER or not (table.pile and table.draw_count):
        return False
    return bool(stuck or rules.chance == ALWAYS)
